import { createReadStream } from 'node:fs'
import { createInterface } from 'node:readline'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { z } from 'zod'

const FORMAT = 'groundplan-backup'

const headerSchema = z.object({
  format: z.literal(FORMAT),
  formatVersion: z.literal(1),
  createdAt: z.string(),
  secret: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })),
})
export type Header = z.output<typeof headerSchema>

/** Each value is PostgreSQL's own text for it, so that every type and every major version reads it back exactly. */
const rowSchema = z.array(z.string().nullable())
export type Row = z.output<typeof rowSchema>

const jobSchema = z.object({
  name: z.string(),
  payload: z.string(),
  runAt: z.string(),
  maxAttempts: z.number(),
  key: z.string().nullable(),
})
export type QueuedJob = z.output<typeof jobSchema>

/** What follows the header. Rows belong to the table named last. */
export const entrySchema = z.union([
  rowSchema,
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ job: jobSchema }),
  z.object({ end: z.object({ rows: z.number() }) }),
])
export type Entry = z.output<typeof entrySchema>

export function makeHeader(contents: Pick<Header, 'secret' | 'migrations'>): Header {
  return { format: FORMAT, formatVersion: 1, createdAt: new Date().toISOString(), ...contents }
}

export function toLine(value: Header | Entry): string {
  // Newer versions of Node end a line at these two as well.
  return `${JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`
}

export function damaged(file: string, cause?: unknown): Error {
  return new Error(`${file} is damaged or cut short. Nothing was restored. Use another copy of it.`, { cause })
}

/** The value of each line, with the header first. */
export async function* readLines(file: string): AsyncGenerator {
  const input = pipeline(createReadStream(file), createGunzip(), () => undefined)
  try {
    for await (const line of createInterface({ input })) yield JSON.parse(line)
  } catch (cause) {
    throw damaged(file, cause)
  } finally {
    input.destroy()
  }
}

export async function readHeader(file: string): Promise<Header> {
  const lines = readLines(file)
  const first = await lines.next().then(
    ({ value }): unknown => value,
    () => undefined,
  )
  await lines.return(undefined)
  const header = headerSchema.safeParse(first)
  if (header.success) return header.data
  throw new Error(
    headerSchema.pick({ format: true }).safeParse(first).success
      ? `A newer Groundplan made ${file}. Update this copy.`
      : `${file} is not a backup that "groundplan backup" made.`,
  )
}
