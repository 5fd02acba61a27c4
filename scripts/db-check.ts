import path from 'node:path'
import { projectRoot } from '@/lib/cli/project-root'
import { schemaDifference } from './schema/difference'

const missing = await schemaDifference(path.join(projectRoot, 'prisma'))
if (missing === null) {
  console.log('The migrations match the schema.')
} else {
  console.error(`${missing}\nThe migrations lack the SQL above. Add it with: npm run db:migration -- <name>`)
  process.exitCode = 1
}
