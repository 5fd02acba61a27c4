import { unitLabel } from '@/lib/engine/artifacts/design'
import { ARTIFACT_KINDS, type Content } from './content'
import { chaptersOf, type Chapter } from './outline'

export interface ChapterChange {
  id: string
  title: string
  change: 'added' | 'removed' | 'changed'
  sections: { name: string; before: string; after: string }[]
}

function changeOf(old: Chapter | undefined, now: Chapter | undefined): ChapterChange[] {
  const chapter = now ?? old
  if (!chapter) return []
  const sections = Object.keys(chapter.sections)
    .map((name) => ({ name, before: old?.sections[name]?.trim() ?? '', after: now?.sections[name]?.trim() ?? '' }))
    .filter(({ before, after }) => before !== after)
  const change = old && now ? 'changed' : now ? 'added' : 'removed'
  return change === 'changed' && sections.length === 0
    ? []
    : [{ id: chapter.id, title: chapter.title, change, sections }]
}

function titleChapter({ title }: Content): Chapter {
  return { id: 'title', title: 'Title', sections: { Title: title } }
}

/** Of the units that both contents have, since one that came or went has a chapter of its own. */
function orderChapter({ design }: Content, other: Content): Chapter {
  const shared = design?.units.filter((unit) => other.design?.units.some(({ id }) => id === unit.id)) ?? []
  return { id: 'order', title: 'Units', sections: { Order: shared.map(unitLabel).join(', ') } }
}

/** What changed from one content to another, by artifact, unit and section, in reading order. */
export function difference(before: Content, after: Content): ChapterChange[] {
  const artifacts = ARTIFACT_KINDS.flatMap((kind) => {
    const byId = (content: Content): Map<string, Chapter> =>
      new Map(chaptersOf(content, kind).map((chapter) => [chapter.id, chapter]))
    const [old, now] = [byId(before), byId(after)]
    return [...new Set([...now.keys(), ...old.keys()])].flatMap((id) => changeOf(old.get(id), now.get(id)))
  })
  const order = changeOf(orderChapter(before, after), orderChapter(after, before))
  return [...changeOf(titleChapter(before), titleChapter(after)), ...artifacts, ...order]
}
