import { call } from '@/app/_server/call'
import { backToSignIn, redirectTo } from '@/app/api/auth/answers'
import { localPath } from '@/components/accounts/return-path'
import { startSignOn } from '@/lib/server/auth/sign-on'

export async function GET(request: Request): Promise<Response> {
  const next = localPath(new URL(request.url).searchParams.get('next'))
  const result = await call(startSignOn, { next })
  return result.ok ? redirectTo(result.value.url, result.value.cookie) : backToSignIn(result.refusal, next)
}
