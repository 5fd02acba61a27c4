import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { fetchRead } from '@/bench/cluster/plan-page'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { createPlan } from './plan-probes'
import { FAR_BYTES, probesOf, type Probe, type Send } from './probe'
import { makeRepositoryOf } from './samples'
import { act, commandLine, Refusal, refusalOf, until, workerIsDone, type Site } from './site'

const FILES = { limit: 'files', names: /200,000/ }
const MEMORY = { limit: 'memory', names: /more memory/ }
const MOST_FILES = 200_000
const UNSEARCHED = 'It is listed, but not searched.'
const MEGABYTE = 1024 * 1024

async function repositoryOf({ shop }: Site, files: number): Promise<string> {
  const gitDir = path.join(path.dirname(shop.dir), `${randomUUID()}.git`)
  // One that is refused is never indexed, so copies will do.
  await makeRepositoryOf(gitDir, files, files > MOST_FILES ? 1_000 : files)
  return gitDir
}

/** A repository counts as accepted once a plan in it has been drafted and checked up to its Design. */
async function connectAndPlan(site: Site, location: string): Promise<void> {
  const { id } = await act<{ id: string }>(site, 'connectRepositoryAction', { workspace: site.workspace, location })
  await workerIsDone(site)
  const { error } = await site.db.repository.findUniqueOrThrow({ where: { id } })
  if (error !== null) throw new Refusal(error)
  const plan = await createPlan(site, id, `${EXPORT_PROBLEM}, in step77.`)
  await workerIsDone(site)
  if (!(await loadPlan(site.db, plan.id))?.plan.design) throw new Error('The plan did not reach its Design.')
}

export async function connected(site: Site, files: number): Promise<Send> {
  const location = await repositoryOf(site, files)
  return () => refusalOf(connectAndPlan(site, location))
}

async function search(site: Site, file: string, name: string): Promise<string | null> {
  const { repositoryId, workspace, browser } = site
  await act(site, 'fetchRepositoryAction', { repositoryId })
  await workerIsDone(site)
  if (!(await fetchRead(browser, 'paths', { repositoryId, typed: file })).includes(file))
    throw new Error('The file is not listed.')
  const { id: checkId } = await act<{ id: string }>(site, 'startTextCheckAction', { repositoryId, text: `Fix ${name}` })
  const evidence = await until(async () => (await fetchRead(browser, 'textCheck', { workspace, checkId })).evidence)
  return JSON.stringify(evidence).includes(file) ? null : UNSEARCHED
}

/** Commits a file that alone defines a name, and looks for that name. */
export async function searched(site: Site, bytes: number, opening = ''): Promise<Send> {
  const [file, name] = [`src/${randomUUID()}.ts`, `pangolinLedger${bytes + opening.length}`]
  const content = `${opening}export function ${name}() {}\n`.padEnd(bytes, '// Some more words on a line.\n')
  await site.shop.commit({ [file]: content })
  return () => search(site, file, name)
}

export function repositoryProbes(site: Site): Probe[] {
  const unsearched = (limit: string): Pick<Probe, 'limit' | 'names'> => ({ limit, names: new RegExp(UNSEARCHED) })
  return [
    ...probesOf(unsearched('searched file'), 'search', [MEGABYTE, MEGABYTE + 1, FAR_BYTES], (bytes) =>
      searched(site, bytes),
    ),
    ...probesOf(unsearched('binary'), 'search', [null, 200], (bytes) => searched(site, bytes, '\0\n')),
    ...probesOf(unsearched('generated'), 'search', [null, 200], (bytes) => searched(site, bytes, '// @generated\n')),
    ...probesOf(FILES, 'command line', [null, MOST_FILES + 1, 5_000_000], async (files) => {
      const gitDir = await repositoryOf(site, files)
      return () => refusalOf(commandLine(site, 'ground', '--repo', gitDir, EXPORT_PROBLEM))
    }),
    ...probesOf(FILES, 'fetch', [null, MOST_FILES + 1, 5_000_000], (files) => connected(site, files)),
    // The most files need more than the cap, which must cost that repository alone.
    ...probesOf(MEMORY, 'fetch', [50_000, null, MOST_FILES], (files) => connected(site, files)),
  ]
}
