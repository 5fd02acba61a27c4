import type { AuditFinding } from '@/lib/engine/import/imported-plan'
import { readChecklist } from './checklist'
import { readFreeMarkdown, wholeDocument } from './free-markdown'
import type { ImportFormat } from './import-format'
import { distinctFiles, titleFiles } from './mentioned-files'
import { checkTaskCount, newTask, statusNamed, unreadable, type ReadTask } from './reading'
import { withSharedFiles } from './shared-files'
import { fieldOf, listOf, textOf, type YamlFields } from './yaml-fields'

function readTodos({ field, lineOf }: YamlFields, lines: string[]): { tasks: ReadTask[]; findings: AuditFinding[] } {
  const tasks: ReadTask[] = []
  const findings: AuditFinding[] = []
  const todos = listOf(field('todos'))
  checkTaskCount(todos.length)
  for (const [at, todo] of todos.entries()) {
    const content = fieldOf(todo, 'content') ?? todo
    const line = lineOf(content)
    const title = textOf(content)
    if (title === null) {
      findings.push(unreadable(line, lines[line - 1] ?? '', 'has no content, so it is not a task.'))
      continue
    }
    tasks.push(
      newTask({
        id: textOf(fieldOf(todo, 'id')) ?? String(at + 1),
        title,
        line,
        status: statusNamed(textOf(fieldOf(todo, 'status')) ?? ''),
        dependencies: listOf(fieldOf(todo, 'dependencies')).flatMap((node) => textOf(node) ?? []),
        files: distinctFiles(titleFiles(title.replaceAll('\n', ' '), line)),
      }),
    )
  }
  return { tasks, findings }
}

export const cursor: ImportFormat = {
  id: 'cursor',
  name: 'Cursor',
  place: /(?:^|\/)\.cursor\/plans\/.+\.plan\.md$/,
  read(file) {
    const { frontmatter } = file
    const { field } = frontmatter
    if (!field('todos') && !(field('name') && field('overview'))) return null
    const { outline } = file
    const title = textOf(field('name')) ?? outline.title
    const about = { title, overview: textOf(field('overview')) ?? outline.overview }
    const { tasks, findings } = readTodos(frontmatter, file.text.split('\n'))
    if (tasks.length > 0) return file.reading({ ...about, findings, tasks: withSharedFiles(tasks, outline) })
    const inBody =
      readFreeMarkdown(file)?.tasks ??
      (file.items.length > 0 ? readChecklist(file, file.items) : withSharedFiles([wholeDocument(file, title)], outline))
    return file.reading({ ...about, findings, tasks: inBody })
  },
}
