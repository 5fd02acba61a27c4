import type { FactTopic } from '@/lib/engine/engineering/facts'

/** What a line of a file shows. */
export interface FileSign {
  topic: FactTopic
  option: string | null
  name: string
  path: RegExp
  line: RegExp
}

type Row = [name: string, option: string | null, path: RegExp, line: RegExp]

const ANY_LINE = /[^\s{}-]/
const DJANGO_SETTINGS = /(?:^|\/)settings(?:\.py|\/(?!.*(?:test|local|dev))\w+\.py)$/
const STORE_SETTINGS = new RegExp(
  String.raw`\.prisma$|config/database\.(?:yml|php)$|drizzle\.config\.\w+$|main/resources/application(?:-prod\w*)?\.(?:properties|ya?ml)$|${DJANGO_SETTINGS.source}`,
)
const ACCOUNT_CODE =
  /(?:^|\/)(?:users?|accounts?|auth\w*|log[-_]?in|sign[-_]?in|passwords?|security)(?:[._-]?service|\/route|\/views)?\.(?:[jt]s|py|go|rs|rb|php|java|kt|cs)$/i
const CHECKS_A_PASSWORD =
  /\b(?:bcrypt(?:js)?\.(?:compare(?:Sync|HashAndPassword)?|checkpw|verify)|argon2\.verify|check_password_hash|password_verify|verify_password)\(/i
const COMPOSE = /^(?:docker\/)?(?:docker-)?compose\.ya?ml$/
const NEXT_ROUTE = /(?:^|\/)(?:app\/(?:.*\/)?route|pages\/api\/.*)\.[jt]sx?$/
/** A route that only reads may be a feed or an image, and so is weaker evidence. */
const NEXT_WRITE = /^export (?:async function|function|const) (?:POST|PUT|PATCH|DELETE)\b/
const STORES = [
  ['Postgres', 'postgres', 'postgres|postgis|pgsql'],
  ['MySQL', 'mysql', 'mysql|trilogy|mariadb'],
  ['SQL Server', null, 'sqlserver|sqlsrv'],
  ['MongoDB', 'mongodb', 'mongo'],
  ['SQLite', 'sqlite', 'sqlite'],
] as const

function signs(topic: FactTopic, rows: Row[]): FileSign[] {
  return rows.map(([name, option, path, line]) => ({ topic, name, option, path, line }))
}

/** Settings say what is really used, so they outrank the list of packages. */
export const SETTINGS_SIGNS: FileSign[] = [
  ...signs(
    'data-store',
    STORES.map(([name, option, words]) => [
      name,
      option,
      STORE_SETTINGS,
      new RegExp(
        String.raw`(?:provider *= *"|(?:adapter|dialect): *["']?|db\.backends\.|DB_CONNECTION', *'|jdbc:)(?:${words})`,
      ),
    ]),
  ),
  ...signs('hosting', [
    ['Kubernetes', 'kubernetes', /(?:^|\/)Chart\.yaml$|(?:^|\/)(?:k8s|kubernetes)\/.*\.ya?ml$/, /^(?:kind|name):/],
    ['Vercel', 'managed-host', /^vercel\.json$/, ANY_LINE],
    ['Netlify', 'managed-host', /^netlify\.toml$/, ANY_LINE],
    ['Fly.io', 'managed-host', /^fly\.toml$/, /^app\b/],
    ['Render', 'managed-host', /^render\.yaml$/, /^services:/],
    ['Railway', 'managed-host', /^railway\.(?:json|toml)$/, ANY_LINE],
    ['Cloudflare Workers', 'managed-host', /^wrangler\.(?:toml|jsonc?)$/, /name/],
    ['Google App Engine', 'managed-host', /^app\.yaml$/, /^runtime:/],
    ['its own servers, through Kamal', 'own-server', /^config\/deploy\.yml$/, /^servers:/],
    ['its own servers, through Capistrano', 'own-server', /^config\/deploy\.rb$/, /set :application/],
    ['a Heroku-style host', 'managed-host', /^Procfile$/, /^web:/],
    ['Docker', null, /^(?:docker\/)?Dockerfile$/i, /^FROM /i],
  ]),
]

/** What no package names: the parts that come with a framework or a language. */
export const CODE_SIGNS: FileSign[] = [
  ...signs(
    'data-store',
    STORES.map(([name, option, words]) => [name, option, COMPOSE, new RegExp(`image: *["']?(?:${words})`)]),
  ),
  ...signs('data-access', [
    ['Prisma', null, /\.prisma$/, /^datasource /],
    ['Django’s models', null, /(?:^|\/)models(?:\/\w+)?\.py$/, /\(models\.Model\)/],
    ['Active Record', null, /app\/models\/application_record\.rb$/, /ActiveRecord::Base/],
    ['Eloquent', null, /app\/Models\/\w+\.php$/, /Illuminate\\Database\\Eloquent/],
  ]),
  ...signs('back-end', [
    ['Next.js', 'one-application', NEXT_ROUTE, NEXT_WRITE],
    ['Next.js', 'one-application', NEXT_ROUTE, /^export /],
    ['SvelteKit', 'one-application', /\+(?:\w+\.)?server\.[jt]s$/, /^export /],
    ['Nuxt', 'one-application', /(?:^|\/)server\/api\//, /defineEventHandler/],
    ['Go’s own web server', 'one-application', /(?:^|\/)(?:main|server)\.go$/, /\.ListenAndServe/],
  ]),
  ...signs('front-end', [
    ['HTML templates', 'server-pages', /(?:^|\/)templates\/(?:.*\/)?(?:base|layout|index)\.html$/, /<html|\{[%{]/i],
    ['Rails views', 'server-pages', /app\/views\/layouts\/application\.html\.\w+$/, /html|yield/i],
    ['Blade templates', 'server-pages', /resources\/views\/.*\.blade\.php$/, /<\w/],
    ['Razor pages', 'server-pages', /\.(?:cshtml|razor)$/, /<\w/],
  ]),
  ...signs('access', [
    ['Django’s own accounts', 'sign-in-library', DJANGO_SETTINGS, /["']django\.contrib\.auth["']/],
    ['Rails’ own passwords', 'sign-in-library', /app\/models\/(?:user|account)\.rb$/, /has_secure_password/],
    ['Laravel’s own accounts', 'sign-in-library', /app\/Models\/User\.php$/, /extends Authenticatable/],
    ['its own passwords', 'sign-in-library', ACCOUNT_CODE, CHECKS_A_PASSWORD],
  ]),
  ...signs('api-style', [
    [
      'a GraphQL API',
      'graphql',
      /(?:^|\/)(?:schema\.graphqls?|graphql\/\w+_schema\.rb)$/,
      /type Query|GraphQL::Schema/,
    ],
    ['a gRPC API', null, /\.proto$/, /^service /],
    ['a REST API', 'rest', /(?:^|\/)(?:openapi|swagger)\.(?:ya?ml|json)$/, /openapi|swagger/],
    ['a REST API', 'rest', NEXT_ROUTE, NEXT_WRITE],
    ['a REST API', 'rest', /(?:^|\/)pages\/api\/(?!auth\/)/, /^export default/],
    ['a REST API', 'rest', /(?:^|\/)urls\.py$/, /path\(r?["']\^?api\//],
    ['a REST API', 'rest', /config\/routes\.rb$/, /namespace :api\b/],
    ['a REST API', 'rest', /routes\/api\.php$/, /Route::/],
    ['a REST API', 'rest', /(?:Controller|Resource)\.(?:java|kt|cs)$/, /@RestController|\[ApiController/],
    ['a REST API', 'rest', /\.controller\.ts$/, /@Controller\(/],
    ['ordinary pages and forms', 'no-api', /config\/routes\.rb$|routes\/web\.php$/, /routes\.draw|Route::/],
    ['ordinary pages and forms', 'no-api', /(?:^|\/)urls\.py$/, /^urlpatterns/],
    [
      'web routes',
      'rest',
      /(?:^|\/)(?:(?:routes?|routers?|api)\/.*|app|main|server|routes?|router|views)\.(?:[jt]s|py|go|rs)$/,
      /\b(?:app|router|r|e|bp|mux|api)\.(?:get|post|route|HandleFunc)\(["'`]\/|^\s*\.route\("\//i,
    ],
  ]),
  ...signs('background-jobs', [
    ['Vercel’s timed tasks', 'timed-task', /^vercel\.json$/, /"crons"/],
    ['Active Job', null, /app\/jobs\/(?!application_job)\w+\.rb$/, /< ApplicationJob/],
    ['Laravel’s queue', null, /app\/Jobs\/\w+\.php$/, /implements ShouldQueue/],
    [
      'Django management commands',
      'timed-task',
      /management\/commands\/\w*(?:send|notif|remind|worker|cron|daily|nightly)\w*\.py$/,
      /^class Command\b/,
    ],
  ]),
  ...signs('email', [
    ['Django’s own mailer', null, DJANGO_SETTINGS, /EMAIL_(?:HOST|BACKEND)\b/],
    ['Action Mailer', null, /app\/mailers\/(?!application_mailer)\w+\.rb$/, /< (?:ApplicationMailer|ActionMailer)/],
    ['Laravel’s own mailer', null, /app\/Mail\/\w+\.php$/, /extends Mailable/],
  ]),
  ...signs('testing', [
    ['Django’s test runner', 'code-tests', /(?:^|\/)test\w*\.py$/, /^from django\.test\b/],
    ['unittest', 'code-tests', /(?:^|\/)test\w*\.py$/, /unittest\.TestCase/],
    ['Minitest', 'code-tests', /^test\/test_helper\.rb$/, /rails\/test_help|minitest/],
    ['Go’s own test runner', 'code-tests', /_test\.go$/, /^func Test/],
    ['Cargo’s own test runner', 'code-tests', /\.rs$/, /#\[(?:(?:\w+::)*(?:rs)?test\b|cfg\(test\))/],
    ['Node’s own test runner', 'code-tests', /\.test\.[cm]?[jt]s$/, /["']node:test["']/],
    ['Bun’s own test runner', 'code-tests', /[._](?:test|spec)\.[jt]sx?$/, /["']bun:test["']/],
    ['Deno’s own test runner', 'code-tests', /test\.[jt]sx?$/, /\bDeno\.test\(/],
    ['Zig’s own test runner', 'code-tests', /\.zig$/, /^\s*test (?:["\w].*)?\{/],
    ['D’s own unit tests', 'code-tests', /\.d$/, /^(?:@\w+ |\w+ )*unittest\b/],
    ['ExUnit', 'code-tests', /_test\.exs$/, /^\s*(?:doc)?test /],
    ['Swift’s own test runner', 'code-tests', /Tests?\.swift$/, /^import (?:XCTest|Testing)\b/],
    ['Dart’s own test runner', 'code-tests', /_test\.dart$/, /\btest(?:Widgets)?\(/],
  ]),
]

/** Where no runner is recognised, tests are still tests. */
export const ANY_TEST: FileSign = {
  topic: 'testing',
  option: 'code-tests',
  name: 'the project’s own test runner',
  path: /./,
  line: /\b(?:assert|expect|should|require|check|verify)\w*[ (.!]|^\s*(?:async )?def test|^\s*(?:test|it)[ (]|@test\b|^\s*>>> /i,
}
