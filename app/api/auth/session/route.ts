import { answerWithCookies } from '@/app/api/auth/answers'
import { signIn } from '@/lib/server/operations/accounts/sign-in'
import { signOut } from '@/lib/server/operations/accounts/sign-out'

export function POST(request: Request): Promise<Response> {
  return answerWithCookies(request, signIn)
}

export function DELETE(request: Request): Promise<Response> {
  return answerWithCookies(request, signOut)
}
