/** After the first three, no other call can be expected to work. The others are about one call. */
type HostProblem = 'token' | 'rate-limit' | 'unreachable' | 'permission' | 'missing' | 'rejected'

/** Its message is fit to show. */
export class HostError extends Error {
  constructor(
    readonly problem: HostProblem,
    message: string,
    readonly notBefore?: Date,
  ) {
    super(message)
  }

  get stopsEverything(): boolean {
    return this.problem === 'token' || this.problem === 'rate-limit' || this.problem === 'unreachable'
  }
}
