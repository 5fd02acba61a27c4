import { randomUUID } from 'node:crypto'
import { mkdir, readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Segment } from './segment'
import { SegmentBuilder } from './segment-builder'
import { readSegment, writeSegment } from './segment-file'

/** Adds one document to the segment being built. */
export type AddDocument<Summary> = (builder: SegmentBuilder<Summary>) => void

/** Raise this whenever the same blob or commit would be indexed differently. */
const FORMAT = 'v4'
const SUFFIX = `.${FORMAT}.segment`
/** How many segments may gather, beyond the large ones that a repository of this size needs. */
const SPARE_SEGMENTS = 16
const LARGE_SEGMENT_POSTINGS = 500_000
const ABANDONED_AFTER_MS = 60 * 60_000

interface Stored<Summary> {
  path: string
  segment: Segment<Summary>
}

/** Segments never change, so snapshots that are open at the same time share them. */
const inMemory = new Map<string, WeakRef<Segment<unknown>>>()
const forget = new FinalizationRegistry<string>((path) => {
  if (inMemory.get(path)?.deref() === undefined) inMemory.delete(path)
})

function remember(path: string, segment: Segment<unknown>): void {
  inMemory.set(path, new WeakRef(segment))
  forget.register(segment, path)
}

/** The folder is only a cache: if it is full, read-only or changed by another process, the work goes on in memory. */
async function despiteDisk<Result>(work: () => Promise<Result>): Promise<Result | null> {
  try {
    return await work()
  } catch (error) {
    if (error instanceof Error && ('syscall' in error || 'errno' in error)) return null
    throw error
  }
}

async function load<Summary>(path: string): Promise<Segment<Summary> | null> {
  if (!path.endsWith(SUFFIX)) {
    // Left by a killed process, or by another version of the program.
    const isOurs = /\.segment(?:\.partial)?$/.test(path)
    if (isOurs && Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS) await rm(path)
    return null
  }
  const shared = inMemory.get(path)?.deref()
  if (shared) return shared as Segment<Summary>
  const segment = await readSegment<Summary>(path)
  if (segment === null) await rm(path)
  else remember(path, segment)
  return segment
}

/** Once there are too many segments, deletes those that hold least of what is wanted. Their part is indexed afresh. */
async function retire<Summary>(stored: Stored<Summary>[], wanted: ReadonlySet<string>): Promise<Stored<Summary>[]> {
  if (stored.length <= SPARE_SEGMENTS) return stored
  const unclaimed = new Set(wanted)
  const weighed = stored
    .toSorted((a, b) => b.segment.postings.length - a.segment.postings.length)
    .map((entry) => {
      const { keys, postings } = entry.segment
      const share = keys.filter((key) => unclaimed.delete(key)).length / keys.length
      return { ...entry, worth: share * (postings.length + keys.length) }
    })
    .sort((a, b) => b.worth - a.worth)
  const large = weighed.filter(({ worth }) => worth >= LARGE_SEGMENT_POSTINGS).length
  if (stored.length <= large + SPARE_SEGMENTS) return stored
  const retired = weighed.splice(large + SPARE_SEGMENTS / 4)
  await Promise.all(retired.map(({ path }) => despiteDisk(() => rm(path))))
  return weighed
}

/**
 * The segments that hold the documents with these keys. Those that the folder lacks are asked of `index`, and saved.
 * Processes share a folder without locks: files are only ever added whole, or deleted.
 */
export async function openSegments<Summary>(
  folder: string,
  keys: readonly string[],
  index: (missing: string[]) => AsyncIterable<AddDocument<Summary>>,
): Promise<Segment<Summary>[]> {
  const stored: Stored<Summary>[] = []
  for (const name of (await despiteDisk(() => readdir(folder))) ?? []) {
    const path = join(folder, name)
    const segment = await despiteDisk(() => load<Summary>(path))
    if (segment) stored.push({ path, segment })
  }
  const missing = new Set(keys)
  const segments = (await retire(stored, missing)).map(({ segment }) => segment)
  for (const segment of segments) for (const key of segment.keys) missing.delete(key)
  if (missing.size === 0) return segments

  let builder = new SegmentBuilder<Summary>()
  const save = async (): Promise<void> => {
    const segment = builder.finish()
    const path = join(folder, randomUUID() + SUFFIX)
    builder = new SegmentBuilder()
    segments.push(segment)
    remember(path, segment)
    await despiteDisk(async () => {
      await mkdir(folder, { recursive: true })
      await writeSegment(path, segment)
    })
  }
  for await (const add of index([...missing])) {
    add(builder)
    if (builder.isFull) await save()
  }
  if (!builder.isEmpty) await save()
  return segments
}
