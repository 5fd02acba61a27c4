import { expect, test } from 'vitest'
import { snapshotOf } from '@/lib/drafting/testing/shop'
import { filledAnswer } from '@/lib/engine/engineering/filled-answers'
import { findFacts } from './find-facts'

const json = (data) => JSON.stringify(data, null, 2)

async function factsOf(files) {
  const facts = await findFacts(await snapshotOf(files))
  for (const { citation } of facts) {
    expect(citation.lines).toEqual([files[citation.path].split(/\r?\n/)[citation.startLine - 1]])
  }
  return facts
}

const listed = (facts) =>
  facts.map(({ topic, name, citation }) => `${topic} ${name} ${citation.path}:${citation.startLine}`)

const NEXT = {
  'README.md':
    '# 🛒 Corner shop\n\n[![CI](https://ci.test/b.svg)](https://ci.test)\n\nSells [bread](https://a.test) to the street. It is new.\n',
  'package.json': json({
    scripts: { next: 'next dev' },
    dependencies: { next: '15', 'next-auth': '4', '@prisma/client': '6', stripe: '17' },
    devDependencies: { vitest: '3', express: '4', 'better-sqlite3': '9' },
  }),
  'prisma/schema.prisma': 'datasource db {\n  // provider = "sqlite"\n  provider = "postgresql"\n}\nmodel Order {\n}\n',
  'app/api/orders/route.ts': 'export async function POST() {}\n',
  'vercel.json': json({ crons: [] }),
}

test.each([
  [
    'Node',
    NEXT,
    [
      'name Corner shop README.md:1',
      'one-line Sells bread to the street. README.md:5',
      'data-store Postgres prisma/schema.prisma:3',
      'tables Order prisma/schema.prisma:5',
      'hosting Vercel vercel.json:2',
      'data-access Prisma package.json:8',
      'front-end Next.js package.json:6',
      'access NextAuth package.json:7',
      'payments Stripe package.json:9',
      'testing Vitest package.json:12',
      'back-end Next.js app/api/orders/route.ts:1',
      'api-style a REST API app/api/orders/route.ts:1',
      'background-jobs Vercel’s timed tasks vercel.json:2',
    ],
  ],
  [
    'Python',
    {
      'pyproject.toml':
        '[project]\r\nkeywords = ["django"]\r\ndependencies = [\r\n  "Django>=5",\r\n  "celery[redis]",\r\n]\r\n[dependency-groups]\r\ndev = ["pytest", "flask"]\r\n',
      'requirements-dev.txt': 'pymongo==4\n',
      'site/settings.py': 'APPS = ["django.contrib.auth"]\nDB = {"ENGINE": "django.db.backends.mysql"}\n',
    },
    [
      'data-store MySQL site/settings.py:2',
      'back-end Django pyproject.toml:4',
      'background-jobs Celery pyproject.toml:5',
      'testing pytest pyproject.toml:8',
      'access Django’s own accounts site/settings.py:1',
    ],
  ],
  [
    'Ruby',
    {
      Gemfile:
        "gem 'rails'\n# gem 'devise'\ngroup :development, :test do\n  gem 'sqlite3'\n  gem 'rspec-rails'\nend\ngem 'mysql2', group: :test\ngem 'pg'\n",
    },
    ['data-store Postgres Gemfile:8', 'back-end Rails Gemfile:1', 'testing RSpec Gemfile:5'],
  ],
  [
    'PHP',
    {
      'composer.json': json({ require: { 'laravel/framework': '^11' }, 'require-dev': { 'stripe/stripe-php': '1' } }),
      'config/database.php': "<?php\n'default' => env('DB_CONNECTION', 'pgsql'),\n",
    },
    ['data-store Postgres config/database.php:2', 'back-end Laravel composer.json:3'],
  ],
  [
    'Go',
    {
      'go.mod': 'module x\n\nrequire (\n\tgithub.com/lib/pq v1.0.0 // indirect\n\tgithub.com/gin-gonic/gin v1.9.0\n)\n',
      'shop_test.go': 'package x\nfunc TestShop() {}\n',
    },
    ['back-end Gin go.mod:5', 'testing Go’s own test runner shop_test.go:2'],
  ],
  [
    'Rust',
    { 'Cargo.toml': '[dependencies]\naxum = "0.7"\n\n[dev-dependencies]\nrusqlite = "0.3"\n' },
    ['back-end Axum Cargo.toml:2'],
  ],
  [
    'Maven',
    {
      'pom.xml':
        '<dependency><groupId>org.springframework.boot</groupId>\n<artifactId>spring-boot-starter-web</artifactId></dependency>\n<dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId><scope>test</scope></dependency>\n',
    },
    ['back-end Spring Boot pom.xml:2'],
  ],
  [
    'Gradle',
    { 'build.gradle': "testRuntimeOnly 'org.xerial:sqlite-jdbc:3'\nruntimeOnly 'org.postgresql:postgresql:42'\n" },
    ['data-store Postgres build.gradle:2'],
  ],
  [
    '.NET',
    {
      'src/Shop.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web">\n<PackageReference Include="Npgsql" Version="8" />\n',
      'tests/Shop.Tests.csproj': '<PackageReference Include="xunit" />\n<PackageReference Include="Dapper" />\n',
    },
    [
      'data-store Postgres src/Shop.csproj:2',
      'back-end ASP.NET Core src/Shop.csproj:1',
      'testing xUnit tests/Shop.Tests.csproj:1',
    ],
  ],
  ['C++', { 'CMakeLists.txt': 'project(x CXX)\nfind_package(Qt6 REQUIRED)\n' }, ['front-end Qt CMakeLists.txt:2']],
])('%s: each fact cites its own line, and what is only for development does not count', async (_, files, expected) => {
  expect(listed(await factsOf(files))).toEqual(expected)
})

test('examples, fixtures, docs and a generated README say nothing about the product', async () => {
  const elsewhere = ['examples/shop', 'test/fixtures/shop', 'docs'].flatMap((folder) =>
    Object.entries(NEXT).map(([path, text]) => [`${folder}/${path}`, text]),
  )
  const readme = '# Getting Started\n\nThis project was bootstrapped with a tool. It could use Postgres.\n'
  expect(await factsOf({ ...Object.fromEntries(elsewhere), 'README.md': readme, 'package.json': '{ broken' })).toEqual(
    [],
  )
})

test('the host of the documentation is not the product’s, nor a sponsor’s heading its name', async () => {
  const readme = 'Snake is a [library] for command lines.\n\n### Our sponsor\n\nTry their terminal today.\n'
  const facts = await factsOf({ 'netlify.toml': '[build]\npublish = "docs/dist"\n', 'README.md': readme })
  expect(listed(facts)).toEqual(['one-line Snake is a library for command lines. README.md:1'])
})

test('a framework that is compiled away counts from the development list once the product has its files', async () => {
  const manifest = { 'package.json': json({ devDependencies: { svelte: '5', vue: '3' } }) }
  expect(listed(await factsOf({ ...manifest, 'src/App.svelte': '<p>Hi</p>' }))).toEqual([
    'front-end Svelte package.json:3',
  ])
})

test('the survey’s answers are filled in with citations, and not at all where the repository is silent', async () => {
  const plan = { facts: { found: await factsOf(NEXT) } }
  expect(filledAnswer(plan, 'dataStore')).toMatchObject({
    text: 'It keeps its data in Postgres through Prisma.',
    citations: [{ path: 'prisma/schema.prisma', startLine: 3 }, { path: 'package.json' }],
  })
  expect(filledAnswer(plan, 'hasBackend').text).toBe('Yes. Its back end is built with Next.js.')
  expect(filledAnswer(plan, 'problem')).toBeNull()
  expect(filledAnswer({ facts: { found: [] } }, 'hasBackend')).toBeNull()
})

test.each([
  ['internal/storage/user.go', 'err := bcrypt.CompareHashAndPassword(hash, typed)', 1],
  ['app/api/login/route.ts', 'const known = await bcrypt.compare(typed, user.hash)', 1],
  ['shop/auth.py', 'if check_password_hash(user.hash, typed):', 1],
  ['shop/auth.py', '# check_password_hash(user.hash, typed)', 0],
  ['examples/blog/auth.py', 'if check_password_hash(user.hash, typed):', 0],
])('%s with “%s” shows %i sign-in written by hand', async (path, line, count) => {
  expect((await factsOf({ [path]: `${line}\n` })).filter(({ topic }) => topic === 'access')).toHaveLength(count)
})

const MODULES = Object.fromEntries([...Array(20).keys()].map((n) => [`crates/c${n}/src/lib.rs`, 'pub fn run() {}\n']))

test.each([
  ['Cargo’s own test runner', 'crates/c9/src/deep/parse.rs', 'pub fn parse() {}\n#[cfg(test)]\nmod tests {}\n'],
  ['Cargo’s own test runner', 'src/net/tests.rs', '#[tokio::test(start_paused = true)]\nasync fn waits() {}\n'],
  ['Cargo’s own test runner', 'tests/suite/cli/flags.rs', '#[rstest]\nfn parses() {}\n'],
  ['Zig’s own test runner', 'src/sum.zig', 'test "adds" {\n}\n'],
  ['ExUnit', 'test/sum_test.exs', '  test "adds" do\n'],
  ['the project’s own test runner', 'tests/test_sum.py', 'def test_adds():\n    pass\n'],
  ['the project’s own test runner', 'tests/sum.c', 'int main() { assert(sum(1, 1) == 2); }\n'],
])('tests run with %s are found in %s', async (name, path, text) => {
  const facts = await factsOf({ ...MODULES, [path]: text })
  expect(facts.filter(({ topic }) => topic === 'testing')).toMatchObject([{ name, citation: { path } }])
})

test('code without tests has none', async () => {
  const facts = await factsOf({ ...MODULES, 'src/main.rs': 'fn main() { assert!(true) }\n' })
  expect(facts.filter(({ topic }) => topic === 'testing')).toEqual([])
})
