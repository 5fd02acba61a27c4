import { z } from 'zod'

/** What the board says of a file's content. `edited` was published with edits that the board had not taken in. */
export const publishedFileSchema = z.object({
  status: z.enum(['approved', 'not-passed', 'edited', 'unknown']),
  plan: z.string().nullable(),
})
export type PublishedFile = z.infer<typeof publishedFileSchema>
