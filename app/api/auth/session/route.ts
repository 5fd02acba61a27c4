import { answerWithCookies } from '@/app/api/auth/answers'
import { signIn, signOut } from '@/lib/server/auth/sign-in'

export function POST(request: Request): Promise<Response> {
  return answerWithCookies(request, signIn)
}

export function DELETE(request: Request): Promise<Response> {
  return answerWithCookies(request, signOut)
}
