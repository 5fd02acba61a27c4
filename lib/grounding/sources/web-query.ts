import { externalServicesIn } from '@/lib/engine/assessment/external-services'
import type { Subject } from '@/lib/engine/gates/subject'
import { absentNames } from '@/lib/grounding/absent-names'
import type { Surroundings } from '@/lib/grounding/check'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { proseOf } from '@/lib/grounding/queries'

/** Public platforms, protocols and standards, beside the services that the engine knows. None is an ordinary word. */
const PLATFORMS =
  'Mailchimp|WhatsApp|Microsoft Teams|Microsoft Graph|Airtable|Zapier|GitHub Actions|GitHub API|GitLab|Bitbucket|AWS|CloudFront|Google Cloud|Google Sheets|Google Analytics|OneDrive|Cloudflare|Vercel|Netlify|Heroku|Kubernetes|Prometheus|Grafana|OpenTelemetry|Mapbox|reCAPTCHA'
const PROTOCOLS =
  'OAuth|OpenID Connect|OIDC|SAML|SCIM|WebAuthn|TOTP|JWT|WebRTC|WebDAV|CalDAV|MQTT|gRPC|GraphQL|OpenAPI|SMTP|IMAP|WCAG|GDPR|HIPAA|PCI DSS'
const WELL_KNOWN = `${PLATFORMS}|${PROTOCOLS}`
  .split('|')
  .map((name) => ({ name, shape: new RegExp(`(?<![\\w/.-])${name}2?(?![\\w/]|\\.\\w)`, 'i') }))

const STANDARD = /\b(?:RFC ?\d{3,4}|CVE-\d{4}-\d{4,7})\b/g
/** Only names in these places are taken from the design itself. */
const INTRODUCED = [
  /(?<![\w=:/.-])(?:[Tt]he|[Uu]se|[Uu]sing|with|via|through) ([A-Z][A-Za-z]{2,23}) (?:API|SDK)\b/g,
  /`([a-z@][\w@/.-]{1,39})` (?:library|package|crate|gem|SDK)\b/gi,
  /\b(?:library|package|crate|gem) `([a-z@][\w@/.-]{1,39})`/gi,
  /\b(?:npm (?:install|i)|(?:yarn|pnpm|cargo|uv|bundle) add|pip install|gem install) ([a-z@][\w@/.-]{1,38}\w)(?![\w@/-])/g,
]
const ORDINARY = /^(?:new|public|private|internal|external|existing|rest|http|json|web|admin|our|this|same)$/i
/** Words joined by punctuation, each of letters and at most two final digits. Keys and tokens have other shapes. */
const PLAIN_NAME = /^@?(?:(?:[A-Z]?[a-z]{1,15}(?:[A-Z][a-z]{2,11})?|[A-Z]{2,6})\d{0,2}(?:[-./_]|$))+$/
const KEY_PREFIX = /^(?:sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z]|whsec|npm)[-_]/i

interface ExternalNames {
  /** Public by nature, and spelled as our own lists have them. */
  known: string[]
  /** Written as a library or an API. Each may be sent only if the repository does not hold it. */
  introduced: string[]
}

export function externalNames(text: string): ExternalNames {
  const known = [
    ...externalServicesIn(text).map(({ name }) => name),
    ...WELL_KNOWN.filter(({ shape }) => shape.test(text)).map(({ name }) => name),
    ...new Set(text.match(STANDARD)),
  ]
  const taken = new Set(known.flatMap((name) => name.toLowerCase().split(' ')))
  const introduced = INTRODUCED.flatMap((place) => [...text.matchAll(place)].map(([, name = '']) => name)).filter(
    (name) => PLAIN_NAME.test(name) && !KEY_PREFIX.test(name) && !ORDINARY.test(name) && !taken.has(name.toLowerCase()),
  )
  return { known, introduced: [...new Set(introduced)] }
}

const NAMES_IN_QUERY = 4
const CONSIDERED_NAMES = 20

/** The names of outside things, and nothing else of the design or the repository. Null when it names none. */
export async function webQuery(
  subject: Subject,
  surroundings: Surroundings,
  planned: PlannedFile[],
): Promise<string | null> {
  const { known, introduced } = externalNames(proseOf(subject).join('\n'))
  const files = [...planned, ...surroundings.snapshot.files]
  const unfiled = introduced
    .slice(0, CONSIDERED_NAMES)
    .filter((name) => !files.some(({ path }) => path.toLowerCase().includes(name.toLowerCase())))
  const names = [...known, ...(await absentNames(surroundings, unfiled))]
  return names.length > 0 ? `${names.slice(0, NAMES_IN_QUERY).join(' ')} documentation` : null
}
