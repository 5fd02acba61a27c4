import { errorMessage } from '@/lib/cli/launch-error'
import { draftRequest } from '@/lib/drafting/draft-request'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { requestSchema } from '@/lib/engine/plan/start-plan'
import { planDocument } from '@/lib/formats/plan-document'
import { writePlan } from '@/lib/formats/write-plan'
import { parsed, requestText, runBatch, type Answered, type Output } from './batch'
import { requestLine, type GroundOptions } from './ground-run'
import { localSnapshots, type OpenLocal } from './local-snapshots'
import { printable } from './plan-file'

interface Question {
  repo: string
  commit: string
  query: string
  from?: string
}

async function answer(
  { repo, commit, query, from }: Question,
  open: OpenLocal,
): Promise<Answered & { notes: string[] }> {
  const request = parsed(requestSchema, query)
  const snapshot = await open(repo, commit)
  const plan = await draftRequest(request, snapshot, from)
  const document = planDocument(plan)
  const { precedents = [], guess = null } = plan.design.basis ?? {}
  return {
    json: {
      commit: snapshot.commit,
      risk: assessRisk(plan.research, plan.design).level,
      complexity: assessComplexity(plan.research, plan.design).level,
      guess,
      precedents: precedents.map(({ commit: id, subject }) => ({ commit: id, subject })),
      units: document.units.map(({ id, name, files, criteria, dependsOn }) => ({
        id,
        name,
        files,
        criteria: criteria.map(({ text }) => text),
        dependencies: dependsOn,
      })),
    },
    text: printable(writePlan(document).trimEnd()),
    notes: [
      ...precedents.map(({ commit: id, subject }) => `Precedent: ${id.slice(0, 8)} ${subject}`),
      ...(guess ? [`Warning: this draft is a guess. ${guess}`] : []),
    ],
  }
}

/** Returns the exit code. */
export async function runDraft(text: string, options: DraftOptions, output: Output): Promise<number> {
  const { repo, rev, from, batch, json = false } = options
  const open = localSnapshots()
  try {
    if (batch !== undefined) {
      if (text !== '' || [repo, rev, from].some((given) => given !== undefined))
        throw new Error('--batch takes each repository, commit and request from its file. Leave the others out.')
      return await runBatch(batch, { json, failureCode: 1 }, output, (line) => answer(parsed(requestLine, line), open))
    }
    const query = parsed(requestText('query'), text)
    const answered = await answer({ repo: repo ?? '.', commit: rev ?? 'HEAD', query, from }, open)
    output.print(json ? JSON.stringify(answered.json) : answered.text)
    if (!json) for (const note of answered.notes) output.complain(printable(note))
    return 0
  } catch (error) {
    output.complain(errorMessage(error))
    return 1
  }
}

export interface DraftOptions extends GroundOptions {
  from?: string
}
