import { streamGit } from './run-git'

/** Which of these names no file holds, Markdown aside. Without a commit, the work tree is searched. */
export async function absentNames(gitDir: string, commit: string | null, names: string[]): Promise<string[]> {
  const absent = new Set(names)
  const matches = streamGit({
    gitDir,
    args: ['grep', '-I', '-h', '-o', '-F', '--no-color', '-f', '-', commit ?? '--untracked'],
    paths: [':!*.md', ':!*.mdx'],
    env: { GIT_LITERAL_PATHSPECS: '0' },
    stdin: names.join('\n'),
    okExitCodes: [1],
  })
  let tail = ''
  for await (const chunk of matches) {
    const text = tail + chunk.toString()
    for (const name of absent) if (text.includes(name)) absent.delete(name)
    if (absent.size === 0) break
    tail = text.slice(text.lastIndexOf('\n') + 1)
  }
  return [...absent]
}
