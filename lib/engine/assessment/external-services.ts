export interface ExternalService {
  name: string
  /** Whether it keeps the application's data. */
  stores: boolean
}

const STORES =
  'Redis|Memcached|PostgreSQL|MySQL|MongoDB|DynamoDB|Elasticsearch|OpenSearch|Meilisearch|ClickHouse|BigQuery|Cassandra|S3|Firebase|Supabase'
const OTHERS =
  'Stripe|PayPal|Adyen|Braintree|Kafka|RabbitMQ|SQS|Twilio|Vonage|Mollie|Resend|Clerk|SendGrid|Mailgun|Postmark|Slack|Discord|Auth0|Okta|Keycloak|LDAP|Sentry|Datadog|PagerDuty|Algolia|OpenAI|Anthropic|Salesforce|HubSpot|Shopify|Zendesk|Jira|Google Drive|Google Calendar|Google Maps|Dropbox'

const SERVICES = [
  ...STORES.split('|').map((name) => ({ name, stores: true })),
  ...OTHERS.split('|').map((name) => ({ name, stores: false })),
].map((service) => ({
  service,
  // Those that are also ordinary words count only with their capital.
  pattern: new RegExp(
    `\\b${service.name.replace('PostgreSQL', 'Postgres(?:ql)?')}\\b`,
    /^(Stripe|Slack|Discord|Sentry|Postmark|Resend|Clerk)$/.test(service.name) ? '' : 'i',
  ),
}))

export function externalServicesIn(text: string): ExternalService[] {
  return SERVICES.filter(({ pattern }) => pattern.test(text)).map(({ service }) => service)
}
