import { newResetLink } from '@/lib/server/accounts/reset-link'
import { passwordHashOf } from '@/lib/server/accounts/password'
import { providerNameFor } from '@/lib/server/accounts/provider-account'
import type { Database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import type { JobNamed } from '@/lib/server/core/jobs'
import { mailTransport } from '@/lib/server/core/mail'

/** The request queues this for any address, so that neither its answer nor its timing tells who has an account. */
export async function sendResetEmail(db: Database, { email }: JobNamed<'send-reset-email'>): Promise<void> {
  const { mail, publicUrl } = environment()
  if (!mail) throw new Error('A reset email is due, but this worker has no GROUNDPLAN_SMTP_URL.')
  const user = await db.user.findUnique({ where: { email } })
  if (!user) return

  // The account's name is left out: whoever made the account chose it, and may not own the address.
  const send = (subject: string, ...paragraphs: string[]): Promise<unknown> =>
    mailTransport(mail).sendMail({
      from: mail.from,
      to: email,
      subject,
      text: ['Someone asked to reset the password of your Groundplan account.', ...paragraphs].join('\n\n'),
    })

  const provider = await providerNameFor(db, user.id)
  if (provider && !(await passwordHashOf(db, email))) {
    await send('Sign in to Groundplan', `It has none. Choose "Continue with ${provider}" here:`, `${publicUrl}/sign-in`)
    return
  }

  const { tokenHash, path, expiresAt } = newResetLink('email')
  await db.resetLink.create({ data: { tokenHash, userId: user.id, source: 'email', expiresAt } })
  await send(
    'Reset your Groundplan password',
    'Choose a new one with this link, which works once, for an hour:',
    publicUrl + path,
    'If it was not you, ignore this email. Your password stays as it is.',
  )
}
