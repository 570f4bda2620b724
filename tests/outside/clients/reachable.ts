import createClient from "openapi-fetch";

import type { paths } from "./wayfare.js";

export async function isReachable(baseUrl: string, grid: string[]): Promise<boolean> {
  const { data, error } = await createClient<paths>({ baseUrl }).POST("/maze/reachable", { body: { grid } });
  if (error) {
    throw new Error(error.detail);
  }
  return data.reachable;
}

export async function hasLanded(baseUrl: string, session: string): Promise<boolean> {
  const { data } = await createClient<paths>({ baseUrl }).POST("/lander/step", { body: { session_id: session, power: 4 } });
  // @ts-expect-error A flight's status is an enum, so a typo does not compile.
  void (data?.status === "landd");
  return data?.status === "landed";
}
