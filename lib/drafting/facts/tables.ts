import type { Fact } from '@/lib/engine/engineering/facts'
import type { Snapshot } from '@/lib/repo/snapshot'
import { citeOffset, shallowestFirst } from './cite-match'

const MOST_FILES = 40
const MOST_TABLES = 80

/** Files that declare tables, and a pattern whose group is a table's name. The first kind that is found wins. */
const DECLARATIONS: [RegExp, RegExp][] = [
  [/\.prisma$/, /^model (\w+)/gm],
  [/(?:^|\/)db\/schema\.rb$/, /^ *create_table "(\w+)"/gm],
  [
    /(?:^|\/)models(?:\/\w+)?\.py$/,
    /^class (\w+)\((?:\w+, *)*(?:(?:models|db)\.Model|Base|SQLModel, table=True)[,)]/gm,
  ],
  [/(?:^|\/)schema(?:\/[\w-]+)?\.[jt]s$/, /^export const \w+ = (?:pg|mysql|sqlite)Table\(\s*["'](\w+)/gm],
  [/app\/Models\/\w+\.php$/, /^(?:final )?class (\w+) extends (?:Model|Authenticatable)/gm],
  [/Context\.cs$/, /^ *public (?:virtual )?DbSet<(\w+)>/gm],
  [/(?:^|\/)(?:schema|structure)\.sql$/, /^create table (?:if not exists )?(?:\w+\.)?["`]?(\w+)/gim],
]

/** The tables of the product's database, each at its declaration. */
export async function findTables(paths: string[], snapshot: Snapshot): Promise<Fact[]> {
  for (const [files, declaration] of DECLARATIONS) {
    const tables: Fact[] = []
    for (const path of shallowestFirst(paths.filter((each) => files.test(each))).slice(0, MOST_FILES)) {
      const text = (await snapshot.read(path)) ?? ''
      for (const { 1: name = '', index } of [...text.matchAll(declaration)].slice(0, MOST_TABLES - tables.length)) {
        tables.push({ topic: 'tables', name, option: null, citation: citeOffset(snapshot.commit, path, text, index) })
      }
    }
    if (tables.length > 0) return tables
  }
  return []
}
