import { lineageOf, type Item } from './checkbox-items'
import { readChecklist } from './checklist'
import { readFreeMarkdown, wholeDocument } from './free-markdown'
import type { ImportFormat, PlanFile } from './import-format'
import type { Reading } from './reading'
import { withSharedFiles } from './shared-files'
import { textOf } from './yaml-fields'

/** The checkboxes of the first section with such a heading. Later ones are records of the work, or reviews of it. */
function boxesUnder(items: Item[], heading: RegExp): Item[] {
  const homeOf = ({ part }: Item): unknown =>
    lineageOf(part).findLast((each) => each.depth > 1 && heading.test(each.heading))
  const home = items.map(homeOf).find(Boolean)
  return home ? items.filter((item) => homeOf(item) === home) : []
}

function readBoxes(file: PlanFile, items: Item[]): Reading | null {
  return items.length > 0 ? file.reading({ tasks: readChecklist(file, items) }) : null
}

export const bmad: ImportFormat = {
  id: 'bmad',
  name: 'BMAD',
  place: /(?:^|\/)(?:docs\/stories|implementation-artifacts)\/(?:story-)?\d[^/]*\.md$/,
  read(file) {
    const isStory = file.hasHeading((text) =>
      /^\W*(?:story \d|dev notes$|dev agent record$|tasks ?\/ ?subtasks$)/i.test(text),
    )
    return isStory ? readBoxes(file, boxesUnder(file.items, /\b(?:sub)?tasks\b/i)) : null
  },
}

export const execPlan: ImportFormat = {
  id: 'execplan',
  name: 'ExecPlan',
  place: /(?:^|\/)(?:\.agents?\/(?:exec)?plans|exec-?plans(?:\/\w+)?)\/(?!readme\.md|index\.md)[^/]+\.md$/i,
  read(file) {
    const isOwn =
      /\bexec ?plan\b/i.test(file.text.slice(0, 2_000)) ||
      file.hasHeading((text) =>
        /^(?:decision log|plan of work|surprises (?:&|and) discoveries|purpose \/ big picture)$/i.test(text),
      )
    const items = isOwn ? boxesUnder(file.items, /^\W*progress\b/i) : []
    // A box is stamped with a time as it is ticked, which must not change its task's title.
    for (const item of items) item.text = item.text.replace(/^\(\d{4}-\d\d-\d\d[^()]{0,20}\) (?=\S)/, '')
    return readBoxes(file, items)
  },
}

export const backlog: ImportFormat = {
  id: 'backlog',
  name: 'Backlog.md',
  place: /(?:^|\/)\.?backlog\/tasks\/(?!readme\.md)[^/]+\.md$/i,
  read(file) {
    const { field } = file.frontmatter
    if (!field('id') || !field('status') || !(field('created_date') ?? field('assignee'))) return null
    const title = textOf(field('title')) ?? file.outline.title
    const items = file.items
      .filter(({ part }) => !/^definition of done$/i.test(part.heading))
      .map((item) => Object.assign(item, { text: item.text.replace(/^#\d+ /, '') }))
    if (items.length > 0) return file.reading({ title, tasks: readChecklist(file, items) })
    const planned = file.hasHeading((text) => /^implementation (?:plan|steps)$/i.test(text))
      ? readFreeMarkdown(file)
      : null
    const tasks = planned?.tasks ?? withSharedFiles([wholeDocument(file, title)], file.outline)
    if (/^done$/i.test(textOf(field('status')) ?? '')) for (const task of tasks) task.status = 'completed'
    return file.reading({ title, tasks })
  },
}
