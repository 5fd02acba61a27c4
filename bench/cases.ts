import { existsSync } from 'node:fs'
import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { z } from 'zod'

export const caseSchema = z.object({
  id: z.string(),
  /** `owner/name`, or a folder. */
  repo: z.string(),
  /** The state before the change. */
  commit: z.string(),
  query: z.string(),
  /** The existing files that the change modified. */
  gold: z.array(z.string()).min(1),
})

export type Case = z.infer<typeof caseSchema>

export interface CaseSet<Entry = Case> {
  /** The file's name, without its extension. */
  name: string
  cases: Entry[]
}

async function readSet<Schema extends z.ZodObject>(path: string, schema: Schema): Promise<CaseSet<z.infer<Schema>>> {
  const lines = (await readFile(path, 'utf8')).split('\n')
  const cases = lines.flatMap((line, index): z.infer<Schema>[] => {
    try {
      return line.trim() === '' ? [] : [schema.parse(JSON.parse(line))]
    } catch {
      const fields = Object.entries(schema.shape).filter(([, field]) => !z.safeParse(field, undefined).success)
      const needed = new Intl.ListFormat('en-GB').format(fields.map(([name]) => `"${name}"`))
      throw new Error(`Line ${index + 1} of ${path} is not a case. Each needs ${needed}.`)
    }
  })
  return { name: basename(path, '.jsonl'), cases }
}

/** Reads JSON Lines files, and every such file in a folder. */
export async function readJsonSets<Schema extends z.ZodObject>(
  paths: readonly string[],
  schema: Schema,
): Promise<CaseSet<z.infer<Schema>>[]> {
  const sets: CaseSet<z.infer<Schema>>[] = []
  for (const path of paths) {
    if (!existsSync(path)) throw new Error(`${path} does not exist. Give a .jsonl file of cases, or a folder of them.`)
    const inside = (await stat(path)).isDirectory() ? await readdir(path) : null
    const files = inside?.filter((name) => name.endsWith('.jsonl')).map((name) => join(path, name)) ?? [path]
    for (const file of files.sort()) sets.push(await readSet(file, schema))
  }
  return sets
}

export const readCaseSets = (paths: readonly string[]): Promise<CaseSet[]> => readJsonSets(paths, caseSchema)

/** The folder of a case's repository: the name itself if it is one, or one of the usual layouts under `root`. */
export function findRepository(repo: string, root = '.'): string {
  const names = [repo, repo.replace('/', '+'), repo.replace('/', '__'), basename(repo)]
  const places = names.flatMap((name) => [join(root, name), join(root, `${name}.git`), join(root, name, 'repo')])
  const found = [repo, ...places].find((place) => ['.git', 'HEAD'].some((mark) => existsSync(join(place, mark))))
  if (found !== undefined) return found
  throw new Error(`No clone of ${repo} was found. Clone it into ${join(root, repo)}, or give its place with --repos.`)
}
