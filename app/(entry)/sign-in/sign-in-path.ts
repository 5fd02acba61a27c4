import { headers } from 'next/headers'
import { REQUESTED_PATH_HEADER, signInReturningTo } from '@/components/accounts/return-path'

/** The sign-in page, set to come back to the page that this request asked for. */
export async function signInPath(): Promise<string> {
  return signInReturningTo((await headers()).get(REQUESTED_PATH_HEADER) ?? '/')
}
