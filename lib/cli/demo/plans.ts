import { seenOf } from '@/lib/engine/reviews/seen'
import { openQuestion } from '@/lib/server/api/advice'
import { fetchRepository } from '@/lib/server/repositories/fetch'
import { nameOf } from '@/lib/text/paths'
import { DemoPlan, type DemoUnit } from './demo-plan'
import { RELEASE, testThat } from './history'
import type { DemoRepository } from './repository'
import type { Team } from './team'

const MISTAKEN = `# Limit a member to two reservations

A member can reserve every bike at a station. Refuse a reservation when the member has two that have not expired.

- [ ] Update \`reserveBike\` in \`src/rentals/reservation.js\` to refuse a third reservation
- [ ] Add a test for the limit of reservations to \`test/reservations.test.js\`
`

/** An interview opens by asking for a name, a summary and the problem. */
const FIRST_ANSWERS = [
  'Company passes',
  'A company pays once a month, and its staff ride without paying.',
  'Staff pay for each ride themselves and claim it back, so few of them ride to work.',
]

/** It changes one module, and its test. */
function unit(name: string, module: string): DemoUnit {
  return {
    name,
    files: [
      { path: `src/${module}.js`, intent: 'modify' },
      { path: `test/${nameOf(module)}.test.js`, intent: 'test' },
    ],
  }
}

/** Plans that people are still writing or deciding on. */
function beforeTheWork(team: Team): (() => Promise<void>)[] {
  const { lead, engineer, product } = team
  return [
    async function planning() {
      const request = 'Make startRental set a rental due after three hours instead of two'
      await (await DemoPlan.start(team, lead, { request, pace: 'speed' })).advanceTo('develop')
    },
    async function inAnInterview() {
      const request = 'Let companies buy monthly passes for their staff'
      const passes = await DemoPlan.start(team, product, { request, survey: true })
      for (const text of FIRST_ANSWERS) {
        const { plan } = await passes.settled(({ facts }) => facts.jobId === null)
        const questionId = openQuestion(plan)?.id
        if (questionId) await passes.send({ type: 'answerQuestion', questionId, text, replaces: null })
      }
    },
    async function blocked() {
      await (await DemoPlan.import(team, engineer, MISTAKEN)).settled()
    },
    async function waitingForAnOverride() {
      const request =
        'Lock the dock when a bike is returned to a station\n\n- Returning a bike closes the lock of its dock'
      const lock = await DemoPlan.start(team, engineer, { request })
      const { name, files } = unit('Close the lock in returnBike', 'rentals/returns')
      await lock.design({ name, files: [{ path: 'src/locks/smart-lock.js', intent: 'modify' }, ...files] })
      await lock.advanceTo('complete')
      const reason = 'The supplier delivers src/locks/smart-lock.js this week. I would like to start on the rest now.'
      await lock.send({ type: 'justify', gate: 'deliver', reason })
    },
    async function inReview() {
      const request = `Cap the price of a rental at twelve euros

- A rental of any length has a price of at most 1,200 cents
- A short rental keeps its price`
      const cap = await DemoPlan.start(team, engineer, { request })
      await cap.design(unit('Cap the price in rentalPrice', 'billing/prices'))
      await cap.send({ type: 'setPriority', priority: 'high' })
      await cap.advanceTo('complete')
      await cap.comment(
        '@Lena Example is twelve euros right? Most complaints are about rentals of over four hours.',
        product,
      )
    },
    async function forARelease() {
      const request = 'Ignore the case of an email address when a member signs up'
      const target = { targetBranch: RELEASE, folders: ['src/members', 'test'] }
      await (await DemoPlan.start(team, engineer, { request, pace: 'speed', ...target })).createTasks()
    },
  ]
}

async function approved(team: Team, request: string, ...units: DemoUnit[]): Promise<DemoPlan> {
  const made = await DemoPlan.start(team, team.engineer, { request })
  await made.design(...units)
  const plan = await made.createTasks()
  await made.send({ type: 'requestReview', reviewerIds: [team.lead.id] })
  await made.send({ type: 'review', verdict: 'approved', note: 'Small and clear.', seen: seenOf(plan) }, team.lead)
  return made
}

/** Plans whose tasks exist, and what then happens in the repository. */
async function duringTheWork(team: Team, repository: DemoRepository): Promise<void> {
  const [building, done, changed] = await Promise.all([
    approved(
      team,
      `Refuse to rent out a bike that needs repair

- A rental is refused when the bike needs repair
- The search leaves out a bike that needs repair`,
      unit('Refuse the rental in startRental', 'rentals/rentals'),
      unit('Filter the bikes in searchBikes', 'bikes/search'),
    ),
    approved(
      team,
      'Leave broken docks out of the free docks at a station\n\nAcceptance criteria:\n- A broken dock is not counted as free',
      unit('Subtract broken docks in freeDocks', 'stations/stations'),
    ),
    approved(
      team,
      `Send the return reminder fifteen minutes before a rental is due

Acceptance criteria:
- A reminder is sent fifteen minutes before the rental is due
- A rental that is due in an hour gets no reminder`,
      unit('Send the reminder earlier in remindersDue', 'notifications/reminders'),
    ),
  ])

  await repository.commit({
    subject: `Leave broken docks out of the free ones (${done.key}-T01)`,
    replace: {
      in: 'src/stations/stations.js',
      old: 'station.docks - ',
      new: 'station.docks - (station.broken ?? 0) - ',
    },
    add: {
      'test/stations.test.js': testThat(
        'a broken dock is not free',
        'equal(subject.freeDocks({ docks: 3, broken: 1, bikes: [] }), 2)',
      ),
    },
  })
  await repository.commit({
    subject: 'Remind a member only once',
    by: 'lead',
    replace: {
      in: 'src/notifications/reminders.js',
      old: '(rental) => rental.dueAt',
      new: '(rental) => !rental.reminded && rental.dueAt',
    },
  })
  await repository.commitOnNewBranch('needs-repair', {
    subject: `Refuse a bike that needs repair (${building.key}-T01)`,
    replace: {
      in: 'src/rentals/rentals.js',
      old: '  return { memberId',
      new: "  if (bike.needsRepair) return { refused: 'needs_repair' }\n  return { memberId",
    },
    add: {
      'test/rentals.test.js': testThat(
        'a broken bike is refused',
        'ok(subject.startRental({}, { needsRepair: true }, 0).refused)',
      ),
      'locales/en.yml': 'needs_repair: This bike needs repair.\n',
    },
  })
  await fetchRepository.perform({ db: team.db, caller: team.engineer }, { repositoryId: team.repositoryId })

  for (const each of [done, building]) {
    const { plan } = await each.settled(({ commits }) => commits.length > 0)
    const [first, second] = plan.tasks
    if (first && first.status !== 'completed')
      await each.send({ type: 'setTaskStatus', taskId: first.id, status: 'completed' })
    if (second) await each.send({ type: 'assignTask', taskId: second.id, assigneeId: team.lead.id })
  }
  if ((await done.settled()).plan.status === 'open') await done.send({ type: 'end', as: 'done' })
  await building.settled(({ omissions }) => omissions !== undefined)
  await changed.settled(({ citations }) => citations.some(({ drift }) => drift))
}

/** A plan in every state. The two that change `startRental` overlap. */
export async function makePlans(team: Team, repository: DemoRepository): Promise<void> {
  await Promise.all([duringTheWork(team, repository), ...beforeTheWork(team).map((make) => make())])
}
