import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { AREAS } from '@/lib/engine/engineering/areas'
import { approve, reject } from '@/lib/engine/engineering/testing/proposal'
import { after, afterEdit } from '@/lib/engine/testing/make-plan'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { afterAdvice, NOT_APPLICABLE, surveyed } from './testing/surveyed'

const REPOSITORIES = {
  empty: { 'README.md': '' },
  shop: {
    'package.json': JSON.stringify({ dependencies: { express: '4', '@prisma/client': '6', bullmq: '5' } }, null, 2),
    'prisma/schema.prisma': 'datasource db {\n  provider = "postgresql"\n}\nmodel Order {\n}\nmodel Coupon {\n}\n',
    'k8s/app.yaml': 'kind: Deployment\n',
  },
  everything: {
    'requirements.txt': 'django\ndjangorestframework\ncelery\ntwilio\nstripe\npytest\npsycopg\n',
    'site/settings.py':
      '"django.db.backends.sqlite3"\n"django.db.backends.postgresql"\n"django.contrib.auth"\nEMAIL_HOST = 1\n',
    'templates/base.html': '<html>\n',
    'templates/yoga_class.html': '<h1>Book a yoga class</h1>\n',
    Dockerfile: 'FROM python\n',
  },
  library: { 'a.py': 'a = 1\n', 'b.py': 'b = 2\n', 'c.py': 'c = 3\n' },
}
const at = {}
const made = []

beforeAll(async () => {
  for (const [name, files] of Object.entries(REPOSITORIES)) {
    const repository = await makeRepository(files)
    made.push(repository)
    at[name] = await openSnapshot({
      gitDir: repository.dir,
      commit: await repository.head(),
      indexDir: repository.indexDir,
    })
  }
})
afterAll(() => Promise.all(made.map(({ dispose }) => dispose())))

const REQUEST = 'A site where students book a yoga class'
const ANSWERS = { hasBackend: 'Yes', success: 'A booking takes under 2 minutes', flows: 'Book a class', api: 'No' }
const survey = (answers, snapshot = at.empty) => surveyed(REQUEST, snapshot, { ...ANSWERS, ...answers })
const on = (plan, matter) => plan.engineering.advice.recommendations.find((each) => each.matter === matter)
const matters = (plan) => plan.engineering.advice.recommendations.map(({ matter }) => matter)
const again = (plan, snapshot = at.empty) => afterAdvice(after(plan, { type: 'recommendAgain' }), snapshot)
const numberOf = (plan, matter) => plan.engineering.decisions.find((each) => each.matter === matter).number

test('what the repository already uses comes first, cited, with the table that the request names', async () => {
  const store = on(await surveyed('Save a gift note with an order', at.shop), 'data-store')
  expect(store.reason).toContain('already keeps its data in Postgres through Prisma (`prisma/schema.prisma`, line 2)')
  expect(store.choice).toContain('as columns on Order, or in a table')
  expect(store).toMatchObject({ confidence: 'HIGH', citations: [{ startLine: 2 }, { lines: ['model Order {'] }] })
})

test('every area can be answered from the repository, in whole sentences', async () => {
  const flowSteps = 'They log in, pay by card on a page, call the API and get a reminder by email or by text.'
  const plan = await survey({ hasBackend: undefined, api: undefined, flowSteps }, at.everything)
  const { recommendations } = plan.engineering.advice
  expect(recommendations.filter(({ citations }) => citations.length > 0).map(({ matter }) => matter)).toEqual(AREAS)
  expect(JSON.stringify(recommendations)).not.toMatch(/undefined|[^:](?:null|false)/)
  expect(on(plan, 'front-end').consequences).toContain('`templates/yoga_class.html`')
})

test('a repository that is set up for two databases is not said to use either', async () => {
  const { choice, confidence, alternatives } = on(await survey({}, at.everything), 'data-store')
  expect([choice, confidence]).toEqual([
    'Keep the new information in the existing database, in a table of its own.',
    'MEDIUM',
  ])
  expect(alternatives[0]).toMatchObject({ name: 'SQLite', cost: expect.stringMatching(/set up for it too\.$/) })
})

test('a wish for something else lowers the confidence and is an alternative, but does not outrank the repository', async () => {
  const store = on(await survey({ dataStore: 'MySQL' }, at.shop), 'data-store')
  expect(store).toMatchObject({
    option: 'in-use',
    confidence: 'MEDIUM',
    confidenceReason: expect.stringContaining('“MySQL”'),
  })
  expect(store.alternatives[0].name).toBe('MySQL')
})

test('areas that the request does not touch are left out, and named as such', async () => {
  const plan = await surveyed('Remind customers of an unpaid order, with no login needed', at.shop)
  expect(matters(plan)).toEqual(['background-jobs', 'testing'])
  expect(on(plan, 'background-jobs').choice).toContain('BullMQ')
  expect(plan.engineering.advice.diagnosis.leftOut).toContain('Access')
})

test('a library is not given a database or screens because a request says save or page', async () => {
  expect(matters(await surveyed('Save the parsed page to a cache', at.library))).toEqual(['testing'])
})

test('on an empty repository the choices follow from the answers', async () => {
  const plain = await survey({ access: 'Nobody signs in' })
  expect(matters(plain)).toEqual(['back-end', 'data-store', 'front-end', 'hosting', 'testing'])
  const plan = await survey({
    flowSteps: 'They open the iPhone app and pay by card.',
    flowResponse: 'A reminder by email',
    access: 'With their Google accounts',
    api: 'Our bookkeeping should fetch the sales',
    team: 'We know Python',
  })
  expect(
    Object.fromEntries(plan.engineering.advice.recommendations.map((each) => [each.matter, each.option])),
  ).toMatchObject({
    'front-end': 'phone-app',
    access: 'existing-accounts',
    'api-style': 'rest',
    'background-jobs': 'timed-task',
    email: 'email-service',
    payments: 'hosted-checkout',
  })
  expect(on(plan, 'back-end')).toMatchObject({
    choice: expect.stringContaining('Django'),
    reason: expect.stringContaining('“We know Python”'),
  })
  expect(on(plan, 'testing').choice).toContain('pytest')
})

test('text messages, no passwords and private information each shape a choice', async () => {
  const plan = await survey({
    team: 'My nephew will build it, we have about £500',
    flowResponse: 'The other parent gets a text',
    access: 'No passwords, please',
    security: 'Home addresses',
  })
  expect(['texts', 'access', 'data-store', 'hosting'].map((matter) => on(plan, matter).option)).toEqual([
    'text-service',
    'sign-in-link',
    'postgres',
    'managed-host',
  ])
  expect(on(plan, 'data-store').reason).toContain('private information')
  expect(on(plan, 'email').context).toContain('a link to sign in with')
})

test('text on a screen is no text message', async () => {
  const plan = await survey({ flowSteps: 'They get a text box, and edit the texts.', integrations: 'No SMS' })
  expect(matters(plan)).not.toContain('texts')
})

test('an answer given with doubt gets a recommendation, and a firm one leaves its area out', async () => {
  const hostingAfter = async (infrastructure) =>
    on(await survey({ infrastructure, deployment: 'Any time' }, at.shop), 'hosting')
  expect((await hostingAfter('hmm, maybe the same place as now')).context).toContain('“hmm, maybe the same place')
  expect(await hostingAfter('The same place as now')).toBeUndefined()
})

test('a product with no back end is given no server', async () => {
  const plan = await survey({ hasBackend: 'No' })
  expect(matters(plan)).not.toContain('back-end')
  expect([on(plan, 'data-store').option, on(plan, 'hosting').option]).toEqual(['on-device', 'static-host'])
})

test.each(['Just me', 'We need it in two weeks', 'There is no money'])(
  'heavy choices are over-engineering after “%s”',
  async (team) => {
    const plan = await survey({ team, infrastructure: 'Microservices on Kubernetes' })
    expect(on(plan, 'hosting')).toMatchObject({
      option: expect.not.stringContaining('kubernetes'),
      overEngineering: expect.stringContaining('Kubernetes would be'),
    })
    expect(on(plan, 'back-end').alternatives).toContainEqual(
      expect.objectContaining({ name: 'Microservices', overEngineered: true }),
    )
  },
)

test('a heavy choice that is already in use stays, with a warning', async () => {
  expect(on(await survey({ team: 'Just me' }, at.shop), 'hosting')).toMatchObject({
    option: 'in-use',
    overEngineering: expect.stringContaining('Kubernetes is a lot to run'),
  })
})

test('an edit of the hand-off changes the recommendations when they are made again', async () => {
  const plan = await survey({ team: 'Just me', infrastructure: 'Kubernetes' })
  const [line] = plan.engineering.handOff.constraints
  let edited = afterEdit(plan, 'handOff.constraints', [{ ...line, text: 'A team of 20' }])
  edited = await again(
    afterEdit(edited, 'handOff.guidance', [
      { text: 'Avoid Postmark and Next.js', quote: null },
      { text: 'Use Rails', quote: null },
    ]),
  )
  expect(on(edited, 'hosting')).toMatchObject({ option: 'kubernetes', overEngineering: null })
  expect(on(edited, 'back-end')).toMatchObject({
    choice: expect.stringContaining('Rails'),
    context: expect.stringContaining('The hand-off says “Use Rails”'),
  })
})

test('after a rejection the next best choice is put up, and an approved one is advised as it stands', async () => {
  const plan = await survey({})
  const decided = approve(reject(plan, numberOf(plan, 'data-store')), numberOf(plan, 'back-end'))
  const renewed = await again(afterEdit(decided, 'handOff.guidance', [{ text: 'Use Firebase', quote: null }]))
  expect(
    renewed.engineering.decisions.filter(({ matter }) => matter === 'data-store').map(({ option }) => option),
  ).toEqual(['postgres', 'sqlite'])
  expect(on(renewed, 'back-end').option).toBe('one-application')
})

test('later choices follow the back end that was approved, also when a person wrote it', async () => {
  const plan = await survey({})
  const words = { choice: 'One application, with Laravel.', reason: 'We know it.', consequences: '' }
  const edited = after(plan, { type: 'editDecision', number: numberOf(plan, 'back-end'), version: 0, ...words })
  const renewed = await again(approve(edited, numberOf(plan, 'back-end')))
  expect(on(renewed, 'testing').choice).toContain('PHPUnit')
})

test('a missing success criterion is made of the person’s own words, with no invented number', async () => {
  const { choice } = on(await survey({ success: 'No idea', flowResponse: 'A ticket' }), 'success-criteria')
  expect(choice).toBe('Someone new to it completes “book a class” without help, and the result is “a ticket”')
  expect(on(await survey({}), 'success-criteria')).toBeUndefined()
})

test('with next to nothing said, nothing is invented and the Diagnosis says what is missing', async () => {
  const plan = await surveyed('Make it better', at.empty)
  const { diagnosis, recommendations } = plan.engineering.advice
  expect(diagnosis.known.map(({ text }) => text)).toEqual(['Make it better'])
  expect(recommendations.map(({ confidence }) => confidence)).toEqual(Array(5).fill('LOW'))
  expect(diagnosis.gaps).toContainEqual(expect.objectContaining({ topic: 'Success criterion', settledBy: null }))
  expect(diagnosis.gaps).toContainEqual(expect.objectContaining({ topic: 'The problem', weight: 'HIGH' }))
})

test('an unknown answer is a gap and not a known, gaps come weightiest first, and what does not apply is neither', async () => {
  const plan = await survey({ security: 'I don’t know', performance: NOT_APPLICABLE, tests: NOT_APPLICABLE })
  const { known, gaps } = plan.engineering.advice.diagnosis
  expect(known.map(({ topic }) => topic)).not.toContain('Private information')
  expect(gaps).toContainEqual(expect.objectContaining({ topic: 'Private information', weight: 'HIGH' }))
  expect(gaps.filter(({ topic }) => /busy|Testing/.test(topic))).toEqual([])
  expect([...new Set(gaps.map(({ weight }) => weight))]).toEqual(['HIGH', 'MEDIUM', 'LOW'])
})

test('whatever is answered, each recommendation has two alternatives and a reason for its confidence, and quotes only what was said', async () => {
  const some = (...texts) => fc.constantFrom(undefined, 'I don’t know', ...texts)
  const answers = fc.record({
    team: some('Just me, and I cannot code', '30 engineers'),
    hasBackend: some('Yes', 'No'),
    flowSteps: some('They pay by card in the phone app', 'A large import runs in the background'),
    flowResponse: some('A reminder by email'),
    dataStore: some('SQLite', 'Not Postgres'),
    infrastructure: some('Kubernetes and Kafka', 'Heroku'),
    api: some('No', 'GraphQL'),
    success: some(),
  })
  const holds = fc.asyncProperty(answers, fc.constantFrom('empty', 'shop', 'library'), async (given, repository) => {
    const { advice } = (await survey(given, at[repository])).engineering
    const said = [REQUEST, ...Object.values({ ...ANSWERS, ...given })].join('\n').toLowerCase()
    for (const [, quote] of JSON.stringify(advice).matchAll(/“(.*?)”/g)) expect(said).toContain(quote.toLowerCase())
    for (const { alternatives, confidenceReason } of advice.recommendations) {
      expect(alternatives.length).toBeGreaterThanOrEqual(2)
      expect(confidenceReason).not.toBe('')
    }
  })
  await fc.assert(holds, { seed: 5, numRuns: 15 })
})
