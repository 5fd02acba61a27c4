import { isAside, nearness } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { isMigration, isSchema } from '@/lib/engine/assessment/path-roles'
import type { Snapshot } from '@/lib/repo/snapshot'
import { baseOf, folderOf, nameOf } from '@/lib/text/paths'
import { code } from '@/lib/text/wording'
import { stemsOf, wordsOf } from '@/lib/text/words'
import type { ChosenFile } from './chosen-file'
import { changeWords } from './new-name'
import { isFree, namedLike } from './new-path'

const MIGRATION_LIST = /(?:^|\/)migrations\.(?:go|rs|[jt]s|py)$/
const MODEL = /(?:^|\/)(?:models?|entities)\/[^/]+$/i
const TABLE_NAME = /\w+(?=`? (?:table|model)\b)|(?<=\b(?:columns?|fields?) (?:to|on|in) (?:the )?`?)\w+/g

export function isDatabaseFile(path: string): boolean {
  return isSchema(path) || isMigration(path) || MIGRATION_LIST.test(path)
}

/** An example's files count only for a change to that example. */
function pathsAround(near: string, snapshot: Snapshot): string[] {
  return snapshot.files
    .filter(({ group, path }) => group !== 'test' && (!isAside(path) || (isAside(near) && nearness(path, near) >= 2)))
    .map(({ path }) => path)
}

/** The nearest and newest first. */
export function databaseFiles(near: string, snapshot: Snapshot): string[] {
  return pathsAround(near, snapshot)
    .filter(isDatabaseFile)
    .toSorted((a, b) => nearness(b, near) - nearness(a, near) || b.localeCompare(a, 'en', { numeric: true }))
}

/** The model that one of these words names. Of several, the one nearest to `near`. */
export function modelOf(words: string, near: string, snapshot: Snapshot): string | undefined {
  const names = stemsOf(words)
  if (names.size === 0) return undefined
  return pathsAround(near, snapshot)
    .filter((path) => MODEL.test(path) && names.has([...stemsOf(baseOf(path))].join(' ')))
    .toSorted((a, b) => nearness(b, near) - nearness(a, near))[0]
}

/**
 * The schema, the next migration in the form of the last, and the model of `holder` or of a table that the request names.
 * `near` picks among several databases.
 */
export function schemaFiles(
  brief: Brief,
  holder: string,
  near: string,
  createdAt: string,
  snapshot: Snapshot,
): ChosenFile[] {
  const database = databaseFiles(near, snapshot)
  const files: ChosenFile[] = []

  const schema = database.find(isSchema)
  if (schema) files.push({ path: schema, intent: 'modify', role: 'schema', why: 'declares the database schema' })
  const last = database.find((path) => isMigration(path) && !/\.down\.|\/down\.sql$/.test(path))
  const list = database.find((path) => MIGRATION_LIST.test(path))
  const next = last && nextMigration(last, changeWords(brief), createdAt)
  if (next && isFree(next, snapshot)) {
    files.push({
      path: next,
      intent: 'create',
      role: 'schema',
      model: last,
      why: `is the next migration after ${code(last)}`,
    })
  } else if (list) {
    files.push({ path: list, intent: 'modify', role: 'schema', why: 'lists the database migrations' })
  }
  const model = modelOf([holder, ...(brief.prose.match(TABLE_NAME) ?? [])].join(' '), last ?? list ?? near, snapshot)
  if (model && files.length > 0)
    files.push({
      path: model,
      intent: 'modify',
      role: 'schema',
      why: 'is the model of what the request names',
    })
  return files
}

export function nextMigration(last: string, words: string[], createdAt: string): string | null {
  // Prisma and Diesel number the folder, other tools the file.
  const isFolder = !/^(?:V|Version)?\d/.test(nameOf(last))
  const numbered = isFolder ? folderOf(last) : last
  const [, prefix, number, separator = '', label = ''] =
    /^(V|Version|)(\d+(?:[-_]\d+)*)(?![a-f\d]*[a-f])([_-]*)(.*)$/.exec(baseOf(numbered)) ?? []
  if (prefix === undefined || number === undefined) return null
  const joiner = label.includes('-') || (separator === '-' && wordsOf(label).length < 2) ? '-' : '_'
  const said = /^[A-Z]/.test(label) ? namedLike(words, [label], '') : words.join(joiner)
  const name = `${prefix}${nextNumber(number, createdAt)}${separator}${label && said}`
  const ending = isFolder ? `/${nameOf(last)}` : nameOf(last).slice(baseOf(last).length)
  return `${folderOf(numbered)}/${name}${ending}`
}

function nextNumber(last: string, createdAt: string): string {
  const digits = last.replace(/\D/g, '')
  const stamp = createdAt.replace(/\D/g, '').slice(0, digits.length)
  const isDated = /^20\d\d[01]\d[0-3]\d/.test(digits) && stamp.length === digits.length && stamp > digits
  const next = isDated ? stamp : String(BigInt(digits) + 1n).padStart(digits.length, '0')
  let at = 0
  return /\D/.test(last) ? last.replace(/\d/g, () => next.charAt(at++)) : next
}
