import { call } from '@/app/_server/call'
import { backToSignIn, cookiesOf, redirectTo } from '@/app/api/auth/answers'
import { localPath } from '@/components/accounts/return-path'
import { paths } from '@/lib/client/paths'
import { makeCookie } from '@/lib/server/auth/cookies'
import { finishSignOn, signOnStateOf } from '@/lib/server/auth/sign-on'

export async function GET(request: Request): Promise<Response> {
  const cookieHeader = cookiesOf(request)
  const next = localPath(signOnStateOf(cookieHeader)?.next)
  const result = await call(finishSignOn, { query: new URL(request.url).search, cookieHeader })
  if (!result.ok) return backToSignIn(result.refusal, next)
  const { session, joined } = result.value
  const onward = next.startsWith('/reset-password/') ? '/' : next
  return redirectTo(joined ? paths.board(joined) : onward, session, makeCookie('sign_on', '', { maxAge: 0 }))
}
