/** Public services, protocols and standards. A query is written from this list, never copied from the design. */
const WELL_KNOWN =
  `Stripe,PayPal,Adyen,Braintree,Paddle,Plaid,Shopify,Twilio,SendGrid,Mailgun,Mailchimp,Postmark,Slack,Discord,\
Telegram,WhatsApp,Microsoft Teams,Microsoft Graph,Salesforce,HubSpot,Zendesk,Jira,Airtable,Zapier,GitHub Actions,GitHub API,\
GitHub App,GitLab,Bitbucket,Auth0,Okta,Keycloak,Firebase,Supabase,AWS,S3,SQS,DynamoDB,CloudFront,Azure,Google Cloud,\
Google Drive,Google Maps,Google Calendar,Google Sheets,Google Analytics,BigQuery,Dropbox,OneDrive,Cloudflare,Vercel,Netlify,\
Heroku,Kubernetes,Terraform,Datadog,Sentry,Prometheus,Grafana,PagerDuty,OpenTelemetry,Redis,Memcached,Kafka,RabbitMQ,\
Elasticsearch,OpenSearch,Algolia,Meilisearch,MongoDB,ClickHouse,OpenAI,Anthropic,Mapbox,reCAPTCHA,Let's Encrypt,OAuth,\
OpenID Connect,OIDC,SAML,SCIM,LDAP,WebAuthn,TOTP,JWT,WebRTC,WebDAV,CalDAV,MQTT,gRPC,GraphQL,OpenAPI,SMTP,IMAP,WCAG,GDPR,HIPAA,\
PCI DSS`.split(',')
/** In lower case these are ordinary words. */
const ALSO_WORDS = new Set(['Stripe', 'Paddle', 'Plaid', 'Postmark', 'Slack', 'Discord', 'Telegram', 'Azure', 'Sentry'])
const KNOWN_SHAPES = WELL_KNOWN.map((name) => ({
  name,
  shape: new RegExp(`(?<![\\w/.-])${name}(?:2)?(?![\\w/]|\\.\\w)`, ALSO_WORDS.has(name) ? '' : 'i'),
}))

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

export interface ExternalNames {
  /** Public by nature. */
  known: string[]
  /** Written as a library or an API. Each may be sent only if the repository does not hold it. */
  introduced: string[]
}

export function externalNames(text: string): ExternalNames {
  const known = [
    ...KNOWN_SHAPES.filter(({ shape }) => shape.test(text)).map(({ name }) => name),
    ...new Set(text.match(STANDARD)),
  ]
  const taken = new Set(known.flatMap((name) => name.toLowerCase().split(' ')))
  const introduced = INTRODUCED.flatMap((place) => [...text.matchAll(place)].map(([, name = '']) => name)).filter(
    (name) => PLAIN_NAME.test(name) && !KEY_PREFIX.test(name) && !ORDINARY.test(name) && !taken.has(name.toLowerCase()),
  )
  return { known, introduced: [...new Set(introduced)] }
}
