import { z } from 'zod'
import { requiredText } from '@/lib/engine/limits'
import { ROLES } from '@/lib/engine/roles'
import { lookOf } from '@/lib/server/members/names'

export const NAME_CHARACTERS = 80
const PASSWORD_LENGTH = { min: 8, max: 128 }

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
}

export const workspaceNameField = requiredText('A workspace’s name', NAME_CHARACTERS).transform(oneLine)

export const roleField = z.enum(ROLES, 'Choose a role: viewer, member, admin or owner.')

export const emailField = z
  .string()
  .trim()
  .toLowerCase()
  .max(254, 'An email address can be at most 254 characters. Check it and try again.')
  .pipe(z.email('That is not an email address. Write it as name@example.com.'))

/** An address sets namesakes apart, and a token is shown with its owner, so no name may imitate either. */
export const nameField = requiredText('Your name', NAME_CHARACTERS)
  .transform((name) => oneLine(name.replace(/\p{Bidi_Control}/gu, '')))
  .refine((name) => lookOf(name) !== '', 'Your name needs a letter or a digit. Write it as your team knows it.')
  .refine(
    (name) => !name.normalize('NFKC').includes('@') && !lookOf(name).endsWith(lookOf('’s token')),
    'A name cannot hold an @, or end like the name of a token. Write it as your team knows it.',
  )

export const newAccountFields = z.object({
  name: nameField,
  email: emailField,
  password: z
    .string()
    .min(PASSWORD_LENGTH.min, `A password needs at least ${PASSWORD_LENGTH.min} characters. Choose a longer one.`)
    .max(PASSWORD_LENGTH.max, `A password can be at most ${PASSWORD_LENGTH.max} characters. Choose a shorter one.`),
})
