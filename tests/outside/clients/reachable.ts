import createClient from "openapi-fetch";

import type { paths } from "./wayfare.js";

export async function isReachable(baseUrl: string, grid: string[]): Promise<boolean> {
  const { data, error } = await createClient<paths>({ baseUrl }).POST("/maze/reachable", { body: { grid } });
  if (error) {
    throw new Error(error.detail);
  }
  return data.reachable;
}

/** This route can also draw, so the client is told that it will ask only for JSON. */
export async function costOfRoute(baseUrl: string, grid: string[]): Promise<number | undefined> {
  const client = createClient<paths, "application/json" | "application/problem+json">({ baseUrl });
  const { data, error } = await client.POST("/maze/path", { body: { grid } });
  if (error) {
    throw new Error(error.detail);
  }
  return data.cost ?? undefined;
}
