import { type ErrorCode as KiwiCode, toKiwiError } from "@kiwi/core/plugin";
import { type CallToolResult, ErrorCode } from "@modelcontextprotocol/sdk/types.js";

export const toolResult = (reply: unknown): CallToolResult => ({
  content: [{ type: "text", text: JSON.stringify(reply) }],
});

/** How a failure reaches a model. */
export const toolFailure = (error: unknown): CallToolResult => ({
  ...toolResult(toKiwiError(error)),
  isError: true,
});

const PROTOCOL_CODES: Partial<Record<KiwiCode, number>> = {
  invalid_argument: ErrorCode.InvalidParams,
  not_found: ErrorCode.InvalidParams,
  ambiguous: ErrorCode.InvalidParams,
  internal: ErrorCode.InternalError,
};

/** How a failure outside the four tools reaches a client: as a JSON-RPC error. */
export function protocolError(
  thrown: unknown,
  code?: number,
): { code: number; message: string; data: unknown } {
  const error = toKiwiError(thrown);
  return {
    code: code ?? PROTOCOL_CODES[error.code] ?? ErrorCode.InvalidRequest,
    message: `${error.message} ${error.hint}`,
    data: error.toJSON(),
  };
}
