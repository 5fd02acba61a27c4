import { answerWithCookies } from '@/app/api/auth/answers'
import { changePassword } from '@/lib/server/accounts/own-account'
import { resetPassword } from '@/lib/server/accounts/password-reset'

export function POST(request: Request): Promise<Response> {
  return answerWithCookies(request, resetPassword)
}

export function PUT(request: Request): Promise<Response> {
  return answerWithCookies(request, changePassword)
}
