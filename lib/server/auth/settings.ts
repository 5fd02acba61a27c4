import { z } from 'zod'

export interface SignOnSettings {
  issuer: string
  clientId: string
  clientSecret: string
  /** What people call the provider. It follows "Continue with". */
  name: string
}

export interface MailSettings {
  url: string
  from: string
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname)
}

function isSafeIssuer(text: string): boolean {
  if (!URL.canParse(text)) return false
  const url = new URL(text)
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url))
}

export const accountVariables = z.object({
  GROUNDPLAN_OIDC_ISSUER: z.string().refine(isSafeIssuer, 'must be an https address').optional(),
  GROUNDPLAN_OIDC_CLIENT_ID: z.string().optional(),
  GROUNDPLAN_OIDC_CLIENT_SECRET: z.string().optional(),
  GROUNDPLAN_OIDC_NAME: z.string().default('single sign-on'),
  GROUNDPLAN_PASSWORDS: z.enum(['on', 'off'], 'must be on or off').default('on'),
  GROUNDPLAN_SMTP_URL: z
    .url({ protocol: /^smtps?$/, hostname: /./, error: 'must look like smtp://user:password@host:587' })
    .optional(),
  GROUNDPLAN_MAIL_FROM: z.string().includes('@', 'must hold an email address').optional(),
})

type Given = z.output<typeof accountVariables>

const SET_TOGETHER = [
  ['GROUNDPLAN_OIDC_ISSUER', 'GROUNDPLAN_OIDC_CLIENT_ID', 'GROUNDPLAN_OIDC_CLIENT_SECRET'],
  ['GROUNDPLAN_SMTP_URL', 'GROUNDPLAN_MAIL_FROM'],
] as const

/** Half a set of variables is a mistake, and must not pass for "turned off". */
export function requireWholeSets(given: Given, context: z.RefinementCtx): void {
  if (given.GROUNDPLAN_PASSWORDS === 'off' && !given.GROUNDPLAN_OIDC_ISSUER) {
    const message = 'must be set, since GROUNDPLAN_PASSWORDS is off'
    context.addIssue({ code: 'custom', path: ['GROUNDPLAN_OIDC_ISSUER'], message })
  }
  for (const names of SET_TOGETHER) {
    const present = names.find((name) => given[name] !== undefined)
    if (!present) continue
    for (const missing of names.filter((name) => given[name] === undefined)) {
      context.addIssue({ code: 'custom', path: [missing], message: `must be set, since ${present} is` })
    }
  }
}

export function accountSettings(given: Given): {
  signOn: SignOnSettings | null
  mail: MailSettings | null
  passwordsOn: boolean
} {
  const {
    GROUNDPLAN_OIDC_ISSUER: issuer,
    GROUNDPLAN_OIDC_CLIENT_ID: clientId,
    GROUNDPLAN_OIDC_CLIENT_SECRET: clientSecret,
    GROUNDPLAN_OIDC_NAME: name,
    GROUNDPLAN_SMTP_URL: url,
    GROUNDPLAN_MAIL_FROM: from,
  } = given
  return {
    signOn: issuer && clientId && clientSecret ? { issuer, clientId, clientSecret, name } : null,
    mail: url && from ? { url, from } : null,
    passwordsOn: given.GROUNDPLAN_PASSWORDS === 'on',
  }
}
