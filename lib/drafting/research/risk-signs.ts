import type { RiskAreaId } from '@/lib/engine/artifacts/research'

/** Words that nominate a risk area, and what must stand beside them to confirm it. */
export interface RiskSign {
  area: RiskAreaId
  /** What to look up. Null where the word that was found is the topic. */
  topic: string | null
  words: RegExp
  /** Other words of the same sentence that settle the meaning. */
  context: RegExp
  /** Without this in the sentence, nothing confirms it. */
  requires?: RegExp
  /** A line of matched code that settles it. */
  code?: RegExp
}

const any = (alternatives: string): RegExp => new RegExp(`\\b(?:${alternatives})\\b`, 'i')

/** For words with one meaning, it is enough that the request changes how the thing behaves. */
const CHANGE = any(
  'add\\w*|allow\\w*|let|support\\w*|implement\\w*|introduc\\w+|integrat\\w+|enabl\\w+|disabl\\w+|requir\\w+|enforc\\w+|check\\w*|validat\\w+|verif\\w+|fix\\w*|prevent\\w*|protect\\w*|reject\\w*|chang\\w+|configur\\w+|mov\\w+|migrat\\w+|replac\\w+|switch\\w*|remov\\w+|stor\\w+|sav\\w+|reset\\w*|rotat\\w+|revok\\w+|expir\\w+|fail\\w*|bypass\\w*|leak\\w*|handl\\w+|us(?:e|es|ing)|set|upgrad\\w+|run|deploy\\w*|send|issue|creat\\w+|limit|avoid|must|should|can',
)
const CREDENTIAL_CODE =
  /bcrypt|argon2|scrypt|pbkdf2|\bjwt\b|password_?(?:hash|digest)|(?:check|verify|hash)_?password|authenticate|Authorization|\bBearer\b|http_?only|csrf|hmac|secret_?key|access_?token|session\W{1,3}user/i
export const PAYMENT_PROVIDER = /\b(?:Stripe|[Pp]ay[Pp]al|Adyen|Braintree|Apple Pay|Google Pay)\b/
const PAYMENT_CODE =
  /\bstripe\.\w|['"]stripe['"]|paypal|braintree|adyen|payment_?(?:intent|method|gateway)|card_?number|\bcvc\b|amount_?(?:in_?)?cents/i
const DATA_CHANGE =
  /\b(?:add|new|drop|rename|remove|delete|split|merge|make|change|create)\b(?: \S+){0,5} (?:columns?|tables?|fields?|index|foreign keys?|schema|migration)\b|\b(?:backfill|migrate|persist|store)(?:ed|d)? /i
const SCHEMA_CODE =
  /^model \w+ \{|^\s*(?:ALTER|CREATE) TABLE \W?\w|^\s*create_table [":]\w|^\s+\w+ = models\.\w+Field\(|@Column\b/
const ROUTE_CODE =
  /\b(?:app|router|mux|api)\.(?:get|post|put|patch|delete|route|Handle\w*)\(|@(?:Get|Post|Put|Delete|Request)Mapping|\[Http(?:Get|Post|Put|Delete)|export (?:async )?function (?:GET|POST|PUT|DELETE)\b/

export const RISK_SIGNS: RiskSign[] = [
  {
    area: 'security',
    topic: null,
    words: any(
      'xss|csrf|ssrf|sql injection|cross-site \\w+|(?:path|directory) traversal|open redirect|privilege escalation|vulnerabilit(?:y|ies)|CVE-\\d+-\\d+|brute[- ]force',
    ),
    context: /./,
  },
  {
    area: 'security',
    topic: null,
    words: any(
      'oauth2?|oidc|saml|sso|single sign-on|jwts?|2fa|mfa|totp|two-factor(?: authentication)?|passkeys?|passwords?|passphrases?|(?:un)?authenticat\\w+|(?:un)?authori[sz]\\w+|auth|credentials?|api (?:keys?|tokens?)|(?:access|refresh|bearer) tokens?|(?:en|de)crypt\\w*|access control|rbac|m?tls|cors|content security policy|secret[_ ]keys?|(?:trusted|allowed) (?:hosts?|prox(?:y|ies)|origins?)|host header',
    ),
    context: CHANGE,
    code: CREDENTIAL_CODE,
  },
  {
    area: 'security',
    topic: 'rate limiting',
    words: any('rate[- ]limit\\w*|throttl\\w+|lock ?out|attempts'),
    context: any(
      'log ?ins?|sign[- ]?ins?|abuse|(?:per|by) (?:ip|user|key|client)|(?<=(?:limit|throttl).*)(?:api|requests?|endpoints?)',
    ),
  },
  {
    area: 'security',
    topic: 'session management',
    words: any(
      'log[- ]?(?:ins?|out)|(?:logged|signed)[- ](?:in|out)|sign[- ]?(?:in|out|up)|sessions?|cookies?|tokens?',
    ),
    context: any(
      '(?:log ?in|session) (?:state|stor\\w+)|log ?ins?|signed (?:in|out)|logged (?:in|out)|expir\\w+|revok\\w+|invalidat\\w+|secure|samesite|httponly|signing|hijack\\w*|remember me|redis|attempts?|magic link|google|github|inactivity|lifetime',
    ),
    code: CREDENTIAL_CODE,
  },
  {
    area: 'security',
    topic: 'access control',
    words: any('permissions?|roles?|privileges?|restrict(?:s|ed)?|only (?:admin|owner)\\w*|(?:admin|owner)\\w* only'),
    context: any('admin\\w*|owners?|members?|viewers?|guests?|grant\\w*|den(?:y|ied)|restrict\\w*|access'),
    code: /\bauthori[sz]e\w*\(|has_?perm|is_?admin|\bForbidden/i,
  },
  {
    area: 'security',
    topic: 'input and secret handling',
    words: any('saniti[sz]\\w+|escap(?:e|es|ed|ing)|secrets?|certificates?|redact\\w*|signatures?'),
    context: any(
      'html|untrusted|user input|inject\\w*|leak\\w*|logs?|rotat\\w+|vault|hmac|webhooks?|acme|x509|expir\\w+',
    ),
    code: /DOMPurify|x509|hmac/i,
  },
  {
    area: 'payments',
    topic: null,
    words: PAYMENT_PROVIDER,
    context: CHANGE,
    code: PAYMENT_CODE,
  },
  {
    area: 'payments',
    topic: 'payment provider',
    words: any('payments?|billing|refunds?|payouts?|chargebacks?|(?:credit|debit) cards?'),
    context: CHANGE,
    code: PAYMENT_CODE,
  },
  {
    area: 'payments',
    topic: 'payment provider',
    words: any(
      'cards?|transactions?|check ?out|subscriptions?|charg(?:e|es|ed|ing)|invoices?|pric(?:e|es|ing)|coupons?|discounts?',
    ),
    context: any(
      'pay|pays|paid|paying|stripe|money|currency|tax|vat|purchas\\w+|declined|prorat\\w+|bank|charg(?:e|es|ed|ing)|billed|cart',
    ),
    code: PAYMENT_CODE,
  },
  {
    area: 'api-design',
    topic: null,
    words: /\b(?:REST(?:ful)?(?: API)?|[Gg]raph[Qq][Ll]|gRPC|OpenAPI|[Ww]ebhooks?|[Pp]ublic API)\b/,
    context: any(
      'add\\w*|new|expos\\w+|design\\w*|version\\w*|breaking|deprecat\\w+|introduc\\w+|creat\\w+|send|implement\\w*',
    ),
  },
  {
    area: 'api-design',
    topic: 'API',
    words: /\b(?:[Ee]ndpoints?|APIs?|(?:GET|POST|PUT|PATCH|DELETE) \/[\w/:{}-]*)/,
    context:
      /\b(?:(?:add|new|create|introduce)\b(?: (?!to|for|in)\S+){0,4}(?= (?:endpoints?|GET|POST|PUT|PATCH|DELETE)\b| API$| API (?:for|to)\b)|expos\w+|v\d|versioning|breaking|deprecat\w+|paginat\w+|response (?:format|shape|body))/i,
    code: ROUTE_CODE,
  },
  {
    area: 'migrations',
    topic: 'database schema',
    words: any('migrat\\w+|schemas?|columns?|tables?|backfill\\w*|foreign keys?'),
    context: any(
      'stor(?:e|ed)|persist\\w*|database|db|postgres\\w*|mysql|sqlite|mongo\\w*|prisma|nullable|not null|existing (?:rows|data|records)|backfill\\w*|\\w+_\\w+ column|(?:users|accounts|orders) table',
    ),
    requires: DATA_CHANGE,
    code: SCHEMA_CODE,
  },
  {
    area: 'migrations',
    topic: 'database schema',
    words: any('persist\\w*|stor(?:e|es|ed|ing)|fields?'),
    context: any('(?:in|to) (?:the database|postgres\\w*|mysql|sqlite)'),
    requires: DATA_CHANGE,
    code: SCHEMA_CODE,
  },
  {
    area: 'complex-logic',
    topic: null,
    words: any(
      'race conditions?|data races?|deadlocks?|crdts?|operational transform\\w*|conflict resolution|distributed locks?|state machines?|thread[- ]safe\\w*|idempoten\\w+|leader election',
    ),
    context: /./,
  },
  {
    area: 'complex-logic',
    topic: null,
    words: any('algorithms?|concurren\\w+|parallel\\w*|recurr\\w+|time ?zones?|schedul\\w+|ranking|offline'),
    context: any(
      'rewrit\\w+|replac\\w+|implement\\w*|locks?|workers?|threads?|sync\\w*|daylight|dst|conflicts?|graphs?|weighted',
    ),
    code: /\b(?:Mutex|RwLock|Semaphore|WaitGroup|threading\.R?Lock)\b/,
  },
  {
    area: 'infrastructure',
    topic: null,
    words: any(
      'kubernetes|k8s|terraform|helm charts?|docker(?:file| compose)?|kafka|rabbitmq|autoscal\\w+|multi-region|failover|ci pipeline',
    ),
    context: CHANGE,
  },
  {
    area: 'infrastructure',
    topic: null,
    words: any('redis|deploy\\w*|clusters?|replicas?|load balancers?|cdn|nginx|containers?|queues?'),
    context: any(
      'provision\\w*|zero[- ]downtime|blue[- /]green|canary|staging|aws|gcp|azure|sentinel|high availability|horizontal\\w*|set up',
    ),
    code: /^FROM \S+:|^apiVersion: |^resource "/,
  },
]
