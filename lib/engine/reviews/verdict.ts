import { z } from 'zod'

/** What the board makes of a submitted plan. The API gives it, and the hook reads it. */
export const verdictSchema = z.object({
  id: z.string().describe('The plan’s id.'),
  url: z.string(),
  revision: z.int(),
  status: z
    .enum(['checking', 'blocked', 'waiting', 'ready', 'done', 'dropped'])
    .describe('waiting is for a person. Only a ready plan’s tasks can be claimed.'),
  message: z.string().describe('What it waits for, or what to do.'),
  needsSignOff: z.boolean().describe('The repository asks for one, whether or not it has been given.'),
  signedOffBy: z.string().nullable(),
  targetBranch: z.string().optional().describe('Left out for the repository’s own branch.'),
  commit: z.string().nullable().describe('What the last gate checked it against.'),
  refuted: z.array(z.object({ path: z.string(), intent: z.string(), reason: z.string() })),
  reviews: z
    .array(z.object({ id: z.string(), by: z.string(), verdict: z.enum(['approved', 'changes']), note: z.string() }))
    .describe('Each reviewer’s latest.'),
  comments: z
    .array(z.object({ by: z.string(), about: z.string(), text: z.string() }))
    .describe('The latest in threads that are not resolved, shortened. list_comments has them all.'),
})
export type Verdict = z.output<typeof verdictSchema>
