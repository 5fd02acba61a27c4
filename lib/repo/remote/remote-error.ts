export type RemoteProblem = 'location' | 'credential' | 'host-key' | 'branch' | 'unreachable' | 'setup' | 'unknown'

/** A repository that could not be read. `message` says what happened and what to do, and holds no credential. */
export class RemoteError extends Error {
  override readonly name = 'RemoteError'

  constructor(
    readonly problem: RemoteProblem,
    message: string,
  ) {
    super(message)
  }
}
