import { pathsWithTests, productPaths } from '@/lib/drafting/facts/find-facts'
import { commonest, isCode } from '@/lib/drafting/paths'
import { isApi, isMigration } from '@/lib/engine/assessment/path-roles'
import type { Area } from '@/lib/engine/engineering/areas'
import type { Snapshot } from '@/lib/repo/snapshot'
import { folderOf } from '@/lib/text/paths'

const SEARCHED_FILES = 10
const MOST_NEAREST = 2

const KINDS: Partial<Record<Area, (path: string) => boolean>> = {
  'back-end': (path) => isCode(path) && (isApi(path) || /(?:^|\/)views\.py$/.test(path)) && !isMigration(path),
  'data-store': isMigration,
  'front-end': (path) =>
    /\.(?:[jt]sx|vue|svelte|astro|html|html\.\w+|blade\.php|cshtml|razor)$/.test(path) && !/mail/i.test(path),
  'background-jobs': (path) =>
    isCode(path) && /(?:^|\/)(?:jobs|workers|management\/commands)\/[a-z]|tasks\.py$/i.test(path),
  email: (path) => /(?:^|\/)(?:mailers|e?mails?)[/.]/i.test(path),
}

export interface Place {
  /** The folder with the most files of the area. */
  folder: string | null
  /** Those of the area's files that the search ranks among the most likely to change. */
  nearest: string[]
}

/** Where the repository keeps an area's files. */
export function placeFor(area: Area, query: string, snapshot: Snapshot): Place {
  const paths =
    area === 'testing'
      ? pathsWithTests(snapshot).filter((path) => snapshot.file(path)?.group === 'test' && isCode(path))
      : productPaths(snapshot).filter(KINDS[area] ?? (() => false))
  const own = new Set(paths)

  const nearest = snapshot
    .locate(query, SEARCHED_FILES)
    .files.filter(({ path }) => own.has(path))
    .slice(0, MOST_NEAREST)
  const folders = paths.map((path) => folderOf(path).replace(/(?<=(?:^|\/)migrations)\/.*/, ''))
  return { folder: commonest(folders.filter(Boolean)) ?? null, nearest: nearest.map(({ path }) => path) }
}
