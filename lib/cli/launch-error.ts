/** A failure that the operator can mend. Its message says what happened and the next step. */
export class LaunchError extends Error {}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined
}

export function errorMessage(error: unknown): string {
  // A name with several addresses fails with one error for each, and no message of its own.
  if (error instanceof AggregateError) return errorMessage(error.errors[0])
  return error instanceof Error ? error.message : String(error)
}
