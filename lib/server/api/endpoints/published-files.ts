import { z } from 'zod'
import { publishedFileSchema } from '@/lib/engine/import/published-file'
import { endpoint } from '@/lib/server/api/endpoint'
import { named } from '@/lib/server/api/shapes'
import { readPublishedFile } from '@/lib/server/publishing/read-published-file'

export const publishedFileEndpoints = [
  endpoint({
    name: 'read_published_file',
    method: 'GET',
    path: '/published-files/{hash}',
    scope: 'read',
    restOnly: true,
    description: 'Says whether the board stands behind a file with this content. `groundplan audit --server` asks it.',
    fields: {
      hash: z
        .string()
        .describe('The SHA-256 of the file’s text as UTF-8 with LF line ends, in lower-case hexadecimal.'),
    },
    output: named('PublishedFile', publishedFileSchema),
    run: (call, { hash }) => readPublishedFile.perform(call, { workspace: call.workspace, hash }),
  }),
]
