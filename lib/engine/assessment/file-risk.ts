import { wordsOf } from '@/lib/text/words'
import type { UnitFile } from '@/lib/engine/artifacts/design'
import type { RiskAreaId } from '@/lib/engine/artifacts/research'
import { nameOf } from '@/lib/text/paths'
import { isMigration, isSchema } from './path-roles'

/** What a file's path says of the risk of changing it. */
export interface FileRisk {
  area: RiskAreaId
  topic: string
  /** False for a file that only lies near such code, or shows it on screen. */
  confirms: boolean
}

interface Domain {
  area: RiskAreaId
  topic: string
  /** Words with one meaning, in the name of a file or of its folder. */
  sure: RegExp
  /** Words that have that meaning only somewhere below such a folder. */
  likely: RegExp
}

const words = (alternatives: string): RegExp => new RegExp(`(?:^| )(?:${alternatives})(?: |$)`)

const DOMAINS: Domain[] = [
  {
    area: 'security',
    topic: 'sign-in and access',
    sure: words(
      'o? ?auth[2nz]?|authenticat(?:e|ion|or)s?|authori[sz](?:e|er|ation)s?|security|passwords?|passkeys?|webauthn|credentials?|permissions?|rbac|acls?|access control|jwts?|csrf|oidc|saml|sso|mfa|2fa|totp|two factor|(?:en|de)crypt(?:ion)?|log ?in|sign ?in|api (?:keys?|tokens?)',
    ),
    likely: words('sessions?|tokens?|cookies?|roles?|polic(?:y|ies)|guards?|middlewares?|hash(?:ers?)?|keys?'),
  },
  {
    area: 'payments',
    topic: 'payment provider',
    sure: words('billing|payments?|refunds?|payouts?|chargebacks?|stripe|pay ?pal|adyen|braintree'),
    likely: words('charges?|invoices?|subscriptions?|checkout|tax(?:es)?|pric(?:e|es|ing)|totals?|cards?|webhooks?'),
  },
]

const NOT_THE_PRODUCT =
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e|testing|testdata|fixtures?|(?:__)?mocks?(?:__)?|docs?|changelogs?|\.changeset|openapi(?=\/.*\/)|examples?|locales?|i18n|translations?)\/|[._-](?:test|spec|stories)\.|(?:^|\/)test_|[a-z]Tests?\.|\.(?:mdx?|rst|txt|adoc|s?css|sass|less|svg|png|jpe?g|gif|ico|pot?|snap|lock)$/
const SCREEN = /\.(?:[jt]sx|vue|svelte|astro|html?|erb|haml|hbs|twig|tmpl|tpl|j2|blade\.php|cshtml|razor)$/
const LOOKS = words(
  'format(?:ters?|ting)?|labels?|icons?|styles?|themes?|colou?rs?|copy|strings|messages|i18n|locales?',
)
/** Folders that sort a feature's files by kind, so that the one above them says what they are about. */
const BY_KIND =
  /^(?:src|lib|app|main|core|internal|server|api|domain|services?|models?|controllers?|handlers?|routes?|providers?|strategies|backends?|v\d+|[[(].*)$/i
const INFRASTRUCTURE =
  /\.tf(?:vars)?$|(?:^|\/)(?:Dockerfile[^/]*|(?:docker-)?compose[^/]*\.ya?ml|fly\.toml|render\.yaml)$|(?:^|\/)(?:k8s|kubernetes|helm)\/.*\.ya?ml$/
const CONTRACT = /\.proto$|(?:^|\/)(?:(?:openapi|swagger)[^/]*\.(?:ya?ml|json)|schema\.graphqls?)$/

function changesDatabase({ path, intent }: UnitFile): boolean {
  const isAmongMigrations = /(?:^|\/)(?:migrations?|db\/migrate|alembic\/versions|drizzle)\//i.test(path)
  return isMigration(path) || isSchema(path) || (isAmongMigrations && (intent === 'create' || path.endsWith('.sql')))
}

/** Only the file's own path counts: what imports it, tests it or describes it is no risk for that. */
export function risksOfFile(file: UnitFile): FileRisk[] {
  const { path, intent } = file
  if (intent === 'test' || NOT_THE_PRODUCT.test(path)) return []
  if (changesDatabase(file)) return [{ area: 'migrations', topic: 'database schema', confirms: true }]
  if (INFRASTRUCTURE.test(path)) return [{ area: 'infrastructure', topic: 'the deployment', confirms: true }]
  if (CONTRACT.test(path)) return [{ area: 'api-design', topic: 'API', confirms: true }]

  const name = wordsOf(nameOf(path)).join(' ')
  const folders = path
    .split('/')
    .slice(0, -1)
    .filter((folder) => !BY_KIND.test(folder))
    .map((folder) => wordsOf(folder).join(' '))
  const isLooks = SCREEN.test(path) || LOOKS.test(name)
  return DOMAINS.flatMap(({ area, topic, sure, likely }) => {
    const isOwn = sure.test(name) || sure.test(folders.at(-1) ?? '')
    if (!isOwn && !folders.some((folder) => sure.test(folder))) return []
    return { area, topic, confirms: !isLooks && (isOwn || likely.test(name)) }
  })
}
