import { expect, test } from 'vitest'
import { temporaryFolder } from '@/lib/cli/testing/temporary-folder'
import { schemaDifference } from './difference'

const prismaFolder = (field: string) =>
  temporaryFolder({
    'schema.prisma': 'datasource db {\n provider = "postgresql"\n}',
    'models/note.prisma': `model Note {\n id Int @id\n ${field}\n}`,
    'migrations/1_notes/migration.sql': 'CREATE TABLE "Note" (id integer, CONSTRAINT "Note_pkey" PRIMARY KEY (id))',
  })

test('migrations that match the schema leave no difference', async () => {
  expect(await schemaDifference(prismaFolder(''))).toBeNull()
})

test('a field that no migration adds is found', async () => {
  expect(await schemaDifference(prismaFolder('text String?'))).toMatch(/ALTER TABLE "Note" ADD COLUMN\s+"text" TEXT/)
})
