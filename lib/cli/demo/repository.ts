import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { runGit } from '@/lib/repo/git/run-git'
import { HISTORY, RELEASE, type Change } from './history'
import { ACCOUNTS } from './team'

const DAY_MS = 86_400_000
const DAYS_APART = 4

/** The demo's own git repository, with main checked out between changes. */
export class DemoRepository {
  private constructor(readonly folder: string) {}

  static async create(folder: string): Promise<DemoRepository> {
    const repository = new DemoRepository(folder)
    await runGit({ args: ['init', '--quiet', '--initial-branch=main'], values: [folder] })
    for (const [index, change] of HISTORY.entries()) {
      await repository.commit(change, new Date(Date.now() - (HISTORY.length - index) * DAYS_APART * DAY_MS))
      if (change.isReleased) await runGit({ gitDir: folder, args: ['branch', RELEASE] })
    }
    return repository
  }

  async commit({ subject, by = 'engineer', add = {}, replace }: Change, at = new Date()): Promise<void> {
    for (const [name, text] of Object.entries(add)) {
      const file = path.join(this.folder, name)
      await mkdir(path.dirname(file), { recursive: true })
      await appendFile(file, text)
    }
    if (replace) {
      const file = path.join(this.folder, replace.in)
      await writeFile(file, (await readFile(file, 'utf8')).replace(replace.old, replace.new))
    }
    const config = { 'user.name': ACCOUNTS[by].name, 'user.email': ACCOUNTS[by].email }
    const env = { GIT_AUTHOR_DATE: at.toISOString(), GIT_COMMITTER_DATE: at.toISOString() }
    await runGit({ gitDir: this.folder, args: ['add', '--all'] })
    await runGit({ gitDir: this.folder, args: ['commit', '--quiet', '--file=-'], stdin: subject, config, env })
  }

  async commitOnNewBranch(branch: string, change: Change): Promise<void> {
    await runGit({ gitDir: this.folder, args: ['switch', '--quiet', `--create=${branch}`] })
    await this.commit(change)
    await runGit({ gitDir: this.folder, args: ['switch', '--quiet', 'main'] })
  }
}
