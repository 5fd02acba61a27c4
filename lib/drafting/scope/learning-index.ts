import { remark } from 'remark'
import { visit } from 'unist-util-visit'
import { parseDocument } from 'yaml'
import { z } from 'zod'
import { APPLICABILITIES, LEARNING_INDEX } from '@/lib/engine/research/saved-learning'
import { nameOf } from '@/lib/text/paths'

const entrySchema = z.object({
  filename: z.string().min(1),
  title: z.string().min(1).optional().catch(undefined),
  domain: z.string().min(1),
  tags: z.array(z.coerce.string()).default([]),
  summary: z.string().min(1),
  applicability: z.string().toUpperCase().pipe(z.enum(APPLICABILITIES)),
})

export interface LearningEntry extends Omit<z.infer<typeof entrySchema>, 'filename'> {
  path: string
  title: string
  /** The plan that saved it, for one that is only on the board. */
  savedIn?: string
}

export function readLearningIndex(markdown: string): { entries: LearningEntry[]; warnings: string[] } {
  const blocks: string[] = []
  visit(remark().parse(markdown), 'code', ({ value }) => {
    if (/^entries:/m.test(value)) blocks.push(value)
  })
  const entries: LearningEntry[] = []
  const warnings: string[] = []
  // Each entry is parsed alone, so that a syntax error in one does not cost the rest.
  for (const [index, item] of blocks.flatMap(itemsOf).entries()) {
    const entry = parseEntry(item)
    if (!entry) {
      warnings.push(
        `Entry ${index + 1} of ${LEARNING_INDEX} was skipped. It needs valid YAML with a filename, domain, summary and applicability.`,
      )
      continue
    }
    const { filename, ...fields } = entry
    const path = filename.startsWith('docs/') ? filename : `docs/learn/${filename}`
    entries.push({ ...fields, path, title: fields.title ?? titleIn(markdown, path) })
  }
  return { entries, warnings }
}

function itemsOf(block: string): string[] {
  const indent = /^( *)- /m.exec(block)?.[1]
  return indent === undefined ? [] : block.split(new RegExp(`^(?=${indent}- )`, 'm')).slice(1)
}

function parseEntry(item: string): z.infer<typeof entrySchema> | undefined {
  try {
    const document = parseDocument(item)
    if (document.errors.length > 0) return undefined
    return z.array(entrySchema).safeParse(document.toJS()).data?.[0]
  } catch {
    // An alias without its anchor, or nesting too deep for the parser's stack.
    return undefined
  }
}

/** From the entry's row in the index's tables, or else from its file name. */
function titleIn(markdown: string, path: string): string {
  const name = nameOf(path)
  const row = markdown.split('\n').find((line) => line.startsWith('|') && line.includes(`${name})`))
  const slug = name.replace(/\.md$/, '').replaceAll('-', ' ')
  return row?.split('|')[2]?.trim() ?? slug.charAt(0).toUpperCase() + slug.slice(1)
}
