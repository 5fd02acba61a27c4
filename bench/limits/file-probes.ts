import { randomUUID } from 'node:crypto'
import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { fetchRead } from '@/bench/cluster/plan-page'
import type { Design } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'
import { makeDesign } from '@/lib/engine/testing/make-plan'
import { planFiles } from '@/lib/formats/plan-files'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { ARTIFACT, command, REQUEST, storedPlan, TASKS, TEXT_SIZES, UNITS } from './plan-probes'
import { FAR_BYTES, probesOf, type Probe, type Send } from './probe'
import { approachFor, checklist, designOf, fileOfBytes, NEARLY_FULL, nested, planFile, prose } from './samples'
import { act, commandLine, Refusal, refusalOf, until, workerIsDone, type Site } from './site'

const FILE = { limit: 'imported file', names: /2 MB/ }

const FILES = [
  { ...FILE, amounts: [2_000_000, 2_000_001, FAR_BYTES], make: fileOfBytes },
  // Each far one is about as much as fits into 2 MB.
  { limit: 'nesting', names: /50 deep/, amounts: [50, 51, 1_400], make: nested },
  { ...UNITS, amounts: [200, 201, 15_000], make: (units: number) => planFile(units) },
  { ...TASKS, amounts: [1_000, 1_001, 110_000], make: checklist },
]

async function importText(site: Site, text: string): Promise<void> {
  const { workspace, repositoryId } = site
  const { id: importId } = await act<{ id: string }>(site, 'startImportAction', { repositoryId, text })
  const result = await until(async () => (await fetchRead(site.browser, 'import', { workspace, importId })).result)
  if (!result.ok) throw new Refusal(result.refusal.message)
  await act(site, 'importPlanAction', { workspace, importId })
}

export const imported =
  (site: Site, text: string): Send =>
  () =>
    refusalOf(importText(site, text))

/** A command whose last argument is a file with this text. */
export async function givenFile(site: Site, args: string[], text: string): Promise<Send> {
  const file = path.join(path.dirname(site.shop.dir), randomUUID())
  await writeFile(file, text)
  return () => refusalOf(commandLine(site, ...args, file))
}

async function publish(site: Site, plan: Plan): Promise<void> {
  await command(site, plan, { type: 'publish' })
  await workerIsDone(site)
  const failure = (await loadPlan(site.db, plan.id))?.plan.publishing.failure
  if (failure) throw new Refusal(failure)
}

/** Publishes a plan, and commits another Design's file on its branch. */
async function publishAndEdit(site: Site, before: Design, after: Design): Promise<Plan> {
  const plan = await storedPlan(site, 'develop', before)
  await publish(site, plan)
  const file = planFiles({ ...plan, design: after }).find((each) => each.path.endsWith('-design.md'))
  if (!file) throw new Error('The plan has no file for its Design.')
  await site.shop.switchTo(`groundplan/${plan.key}`)
  await site.shop.commit({ [file.path]: file.content })
  await site.shop.switchTo('main')
  return plan
}

async function fetchAndAccept(site: Site, { id: planId }: Plan): Promise<void> {
  await act(site, 'fetchRepositoryAction', { repositoryId: site.repositoryId })
  await workerIsDone(site)
  const [edit] = (await fetchRead(site.browser, 'publishing', { planId })).edits
  if (!edit) throw new Error('The edit was not proposed.')
  await act(site, 'settleEditAction', { planId, editId: edit.id, accept: true })
}

export async function editedInGit(site: Site, before: Design, after: Design): Promise<Send> {
  const plan = await publishAndEdit(site, before, after)
  return () => refusalOf(fetchAndAccept(site, plan))
}

export function fileProbes(site: Site): Probe[] {
  const batchOf = (length: number): string => JSON.stringify({ id: 1, repo: site.shop.dir, query: prose(length) })
  return [
    ...FILES.flatMap((file) => [
      ...probesOf(file, 'import', file.amounts, (amount) => imported(site, file.make(amount))),
      ...probesOf(file, 'command line', file.amounts, (amount) => givenFile(site, ['audit'], file.make(amount))),
    ]),
    ...probesOf({ ...TASKS, limit: 'tasks, sliced' }, 'command line', [1_000, 1_001, 80_000], (tasks) =>
      givenFile(site, ['tasks'], planFile(200, tasks)),
    ),
    ...probesOf(REQUEST, 'command line', TEXT_SIZES, (length) =>
      givenFile(site, ['ground', '--batch'], batchOf(length)),
    ),
    ...probesOf(ARTIFACT, 'git', [500_000, 500_001, null], (bytes) =>
      editedInGit(site, NEARLY_FULL, { ...NEARLY_FULL, approach: approachFor(bytes) }),
    ),
    ...probesOf(ARTIFACT, 'git', [null, null, 1_900], (tasks) =>
      editedInGit(site, designOf(100), designOf(100, tasks, 900)),
    ),
    // Many more would be past the size of an artifact first.
    ...probesOf(UNITS, 'git', [200, 201, 800], (units) => editedInGit(site, designOf(199), designOf(units))),
    ...probesOf({ ...FILE, limit: 'published file' }, 'git', [null, 2_000_001, FAR_BYTES], async (bytes) => {
      const plan = await publishAndEdit(site, makeDesign(), { ...makeDesign(), approach: prose(bytes) })
      return () => refusalOf(publish(site, plan))
    }),
  ]
}
