import { errorMessage } from '@/lib/cli/launch-error'
import { discover, reasonOf, redirectUri } from '@/lib/server/auth/provider'
import { accountSettings, accountVariables, type MailSettings, type SignOnSettings } from '@/lib/server/auth/settings'
import { mailTransport } from '@/lib/server/core/mail'
import { webSearch } from '@/lib/server/providers/web-search'
import { examine, fine, problem, warning, type CheckResult, type Outcome } from './check-result'

async function lookAtProvider(signOn: SignOnSettings, publicUrl: string): Promise<Outcome> {
  try {
    await discover(signOn)
    return fine(`${signOn.issuer} answers. It must allow the redirect address ${redirectUri(publicUrl)}.`)
  } catch (error) {
    return problem(
      `The provider at ${signOn.issuer} cannot be reached, so nobody can sign in through it (${reasonOf(error)}). Check GROUNDPLAN_OIDC_ISSUER.`,
    )
  }
}

async function lookAtMailServer(mail: MailSettings): Promise<Outcome> {
  // The rest of the address holds the password.
  const { host } = new URL(mail.url)
  try {
    await mailTransport(mail).verify()
    return fine(`The mail server at ${host} answers.`)
  } catch (error) {
    return warning(
      `The mail server at ${host} cannot be used, so no reset email is sent (${errorMessage(error)}). Check GROUNDPLAN_SMTP_URL.`,
    )
  }
}

async function lookAtSearxng(url: string): Promise<Outcome> {
  try {
    await webSearch({ kind: 'searxng', url })('git')
    return fine('SearXNG answers.')
  } catch (error) {
    return warning(errorMessage(error))
  }
}

/** Only what is set up is examined. A setting that is wrong is reported with the other settings. */
export async function examineServices(variables: NodeJS.Dict<string>, publicUrl: string): Promise<CheckResult[]> {
  const given = accountVariables.safeParse(Object.fromEntries(Object.entries(variables).filter(([, value]) => value)))
  if (!given.success) return []
  const { signOn, mail } = accountSettings(given.data)
  const searxngUrl = variables.GROUNDPLAN_SEARXNG_URL
  return Promise.all([
    ...(signOn ? [examine('sign-on', () => lookAtProvider(signOn, publicUrl))] : []),
    ...(mail ? [examine('mail', () => lookAtMailServer(mail))] : []),
    ...(searxngUrl && URL.canParse(searxngUrl) ? [examine('web search', () => lookAtSearxng(searxngUrl))] : []),
  ])
}
