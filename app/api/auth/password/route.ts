import { answerWithCookies } from '@/app/api/auth/answers'
import { changePassword } from '@/lib/server/operations/accounts/change-password'
import { resetPassword } from '@/lib/server/operations/accounts/reset-password'

export function POST(request: Request): Promise<Response> {
  return answerWithCookies(request, resetPassword)
}

export function PUT(request: Request): Promise<Response> {
  return answerWithCookies(request, changePassword)
}
