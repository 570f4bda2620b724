import createClient from "openapi-fetch";

import type { paths } from "./wayfare.js";

export async function isReachable(baseUrl: string, grid: string[]): Promise<boolean> {
  const { data, error } = await createClient<paths>({ baseUrl }).POST("/maze/reachable", { body: { grid } });
  if (error) {
    throw new Error(error.detail);
  }
  return data.reachable;
}
