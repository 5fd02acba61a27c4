import { stringify } from 'yaml'
import { LEARNING_INDEX, learningPath, type SavedLearning } from '@/lib/engine/research/saved-learning'
import { appended, openIndex, type UpdatedIndex } from './index-file'
import { inline } from './markdown/escape'
import { firstLine, lastLine } from './markdown/parse'
import { writeProse } from './markdown/prose'
import { markdownFile, section } from './markdown/write'
import type { FileEdit } from './publishing/file-edit'

const LIST_KEY = /^entries:\s*(?:\[\s*\]\s*)?(?:#.*)?$/

function learningMarkdown(learning: SavedLearning, planKey: string): string {
  const { slug, kind, title, domain, tags, summary, applicability, source, at } = learning
  const fields = {
    slug,
    type: kind,
    domain,
    tags,
    applicability,
    summary,
    created_at: at,
    source: { type: 'plan', reference: planKey },
  }
  return markdownFile(fields, inline(title), [
    section('Finding', writeProse(summary)),
    section('Source', writeProse(source)),
  ])
}

function entryLines(learning: SavedLearning, indent: string): string[] {
  const { title, domain, tags, applicability, summary } = learning
  // Each value stays on its line, so that no text can close the fence or open another entry.
  const yaml = stringify([{ filename: learningPath(learning), title, domain, tags, applicability, summary }], {
    lineWidth: 0,
    blockQuote: false,
    singleQuote: false,
    doubleQuotedAsJSON: true,
    compat: 'yaml-1.1',
  })
  return yaml
    .trimEnd()
    .split('\n')
    .map((line) => indent + line)
}

/** The learnings index with an entry for each of these that it lacks. All else stays. */
export function updateLearningIndex(existing: string, learnings: SavedLearning[]): UpdatedIndex {
  const added = learnings.filter(({ kind, slug }) => !existing.includes(`${kind}/${slug}.md`))
  if (added.length === 0) return { content: existing, warning: null }
  const untouched = (why: string): UpdatedIndex => ({
    content: existing,
    warning: `${LEARNING_INDEX} ${why}, so it was left as it is. Mend it, then publish again.`,
  })
  if (/^(?:<{7}|>{7}) /m.test(existing) || existing.includes('\0')) {
    return untouched('is corrupt or has an unresolved merge')
  }

  const index = openIndex(existing.trim() === '' ? '# Learnings\n' : existing)
  const { lines } = index
  const block = index.blocks.find((node) => node.type === 'code' && /^entries:/m.test(node.value))
  if (!block) {
    const fresh = ['## Entries', '', '```yaml', 'entries:', ...added.flatMap((each) => entryLines(each, '  ')), '```']
    return { content: index.save(appended(lines, fresh.join('\n'))), warning: null }
  }
  const keyAt = lines.findIndex((line, at) => at >= firstLine(block) && at < lastLine(block) && LIST_KEY.test(line))
  if (keyAt === -1) return untouched('does not list its entries one below the other')
  const below = lines.slice(keyAt + 1, lastLine(block))
  const indent = below.map((line) => /^( *)- /.exec(line)?.[1]).find((found) => found !== undefined) ?? '  '
  const head = (lines[keyAt] ?? '').replace(/\s*\[\s*\]/, '')
  const entries = added.flatMap((each) => entryLines(each, indent))
  return { content: index.save(lines.toSpliced(keyAt, 1, head, ...entries)), warning: null }
}

/** A learning's file is written once. From then on it is the repository's to edit. */
export function learningEdits({ key, savedLearnings }: { key: string; savedLearnings: SavedLearning[] }): FileEdit[] {
  if (savedLearnings.length === 0) return []
  return [
    ...savedLearnings.map((learning) => ({
      path: learningPath(learning),
      edit: (existing: string | null) => ({ content: existing ?? learningMarkdown(learning, key), warning: null }),
    })),
    { path: LEARNING_INDEX, edit: (existing) => updateLearningIndex(existing ?? '', savedLearnings) },
  ]
}
