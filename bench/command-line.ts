import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { InvalidArgumentError, Option } from 'commander'
import { format, resolveConfig } from 'prettier'

export const print = (text: string): void => void process.stdout.write(`${text}\n`)
export const report = (line: string): void => void process.stderr.write(`${line}\n`)

export function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.')
  return Number(text)
}

export const reposOption = (): Option =>
  new Option('--repos <dir>', 'the folder that holds the clones, as owner/name').env('GROUNDPLAN_BENCH_REPOS')

export const casesOption = (): Option =>
  new Option('--cases <paths...>', 'JSON Lines files of cases, or folders of them')
    .env('GROUNDPLAN_BENCH_CASES')
    .makeOptionMandatory()

/** `path` is from the top of this project. */
export async function writeWeights(path: string, model: object): Promise<void> {
  const file = join(import.meta.dirname, '..', path)
  await writeFile(file, await format(JSON.stringify(model), { ...(await resolveConfig(file)), parser: 'json' }))
  report(`Wrote ${path}`)
}
