import { errorMessage } from '@/lib/cli/launch-error'

export interface CheckResult {
  check: string
  /** A problem keeps Groundplan from working; a warning, some part of it. */
  state: 'ok' | 'warning' | 'problem'
  message: string
}

export type Outcome = Omit<CheckResult, 'check'>

export const fine = (message: string): Outcome => ({ state: 'ok', message })
export const warning = (message: string): Outcome => ({ state: 'warning', message })
export const problem = (message: string): Outcome => ({ state: 'problem', message })

/** The launcher's own checks throw, in words that are fit to show. */
export async function examine(check: string, look: () => Outcome | Promise<Outcome>): Promise<CheckResult> {
  try {
    return { check, ...(await look()) }
  } catch (error) {
    return { check, ...problem(errorMessage(error)) }
  }
}
