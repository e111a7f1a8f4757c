import * as z from "zod";

const texts = z.record(z.string(), z.string());

/** How a caller names a server. */
export const serverParameters = z.object({
  transport: z.enum(["stdio", "http", "sse"]).optional(),
  url: z.string().optional(),
  headers: texts.optional(),
  auth: texts.optional(),
  command: z.string().optional(),
  args: z.array(z.string()).optional(),
  env: texts.optional(),
  cwd: z.string().optional(),
});

/** For a service that does not let clients register themselves, or needs certain scopes. */
const oauthSettings = z.strictObject({
  client_id: z.string().min(1).optional(),
  client_secret: z.string().min(1).optional(),
  scope: z.string().optional(),
  callback_port: z.number().int().min(1).max(65535).optional(),
  redirect_uri: z.string().optional(),
});

export type OAuthSettings = z.infer<typeof oauthSettings>;

const location = z.enum(["project", "user"]).optional();

export const connectParameters = z.strictObject({
  ...serverParameters.shape,
  timeout: z.number().positive().optional().describe("Seconds for the discovery, 10 by default."),
  tools: z
    .array(z.string())
    .optional()
    .describe('Which tools to take, as in ["get_*", "!get_key"]. Kept for the next time.'),
  location,
  expand: z.boolean().optional().describe("Read variables' placeholders in the values as such."),
  sign_in: z.boolean().optional().describe("Command line only: sign in anew."),
  oauth: oauthSettings.optional().describe("Command line only: settings for a sign-in."),
});

export type ConnectParameters = z.infer<typeof connectParameters>;

export const disconnectParameters = z.strictObject({
  confirm: z.boolean().optional(),
  location,
  sign_out: z.boolean().optional().describe("Delete its sign-in even if others use it."),
});

export type DisconnectParameters = z.infer<typeof disconnectParameters>;
