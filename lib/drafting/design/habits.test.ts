import { expect, onTestFinished, test } from 'vitest'
import { draftRequest } from '@/lib/drafting/draft-request'
import { snapshotOf } from '@/lib/drafting/testing/shop'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { makeRepository } from '@/lib/repo/testing/make-repository'

const filesOf = ({ design }) =>
  design.units.map(({ files }) =>
    files.flatMap(({ intent, path }) => (intent === 'test' ? [] : `${intent} ${path}`)).toSorted(),
  )
const holding = (text, paths) => Object.fromEntries(paths.map((path) => [path, `value = '${text}'\n`]))

/** A repository of `first`, and then one commit for each subject and its paths. */
async function historyOf(first, commits) {
  const repository = await makeRepository(first)
  onTestFinished(repository.dispose)
  for (const [subject, paths] of commits) await repository.commit(holding(subject, paths), subject)
  return openSnapshot({ gitDir: repository.dir, commit: 'HEAD', indexDir: repository.indexDir })
}

test('a new folder gets the files that its siblings have today, under its own name', async () => {
  const names = ['slack', 'gotify', 'matrix', 'signal']
  const snapshot = await historyOf(holding('start', ['main.py']), [
    ...names.map((name) => [
      `Add a ${name} integration`,
      [`integrations/${name}/__init__.py`, `integrations/${name}/add_${name}.py`],
    ]),
    ['Give each its own sender', names.map((name) => `integrations/${name}/sender.py`)],
    ['Work around quirks', names.map((name, index) => `integrations/${name}/quirk${index}.py`)],
  ])
  expect(filesOf(await draftRequest('Add a Threema integration', snapshot)).flat()).toEqual([
    'create integrations/threema/__init__.py',
    'create integrations/threema/add_threema.py',
    'create integrations/threema/sender.py',
  ])
})

test('a new member is named for its proper name, gets its usual counterpart, and has one unit of translations', async () => {
  const languages = ['de', 'en', 'es', 'fr', 'it', 'nl', 'pl'].map((language) => `locales/${language}.json`)
  const snapshot = await historyOf(
    holding('start', languages),
    ['ruby', 'perl', 'lua', 'zig'].map((name) => [
      `Add the ${name} module`,
      [`modules/${name}.py`, `defaults/${name}.py`, ...languages],
    ]),
  )
  expect(filesOf(await draftRequest('Add a module that shows the Racket version', snapshot))).toEqual([
    ['create defaults/racket.py', 'create modules/racket.py'],
    languages.map((path) => `modify ${path}`),
  ])
})

test('a subcommand is a file in a group that keeps its subcommands as files', async () => {
  const groups = ['label', 'login', 'search'].map((name) => `cmd/${name}/${name}.go`)
  const own = ['list', 'edit', 'clone'].map((name) => `cmd/label/${name}.go`)
  const plan = await draftRequest('Add a jot label view command', await snapshotOf(holding('x', [...groups, ...own])))
  expect(filesOf(plan).flat()).toContain('create cmd/label/view.go')
})

test('a setting goes where the last settings went, and where it takes effect', async () => {
  const names = ['zoom', 'font', 'proxy', 'cache']
  const snapshot = await historyOf(
    {
      'ui/tabs.py': 'def close_tab(tab):\n    tab.close()\n',
      ...holding('start', ['config/options.yml', ...names.map((name) => `${name}.py`)]),
    },
    names.map((name) => [`Add a ${name} setting`, ['config/options.yml', `${name}.py`]]),
  )
  expect(filesOf(await draftRequest('Add a setting that asks before closing a tab', snapshot)).flat()).toEqual([
    'modify config/options.yml',
    'modify ui/tabs.py',
  ])
})

test.each([
  ['Let users add a description to a radio station', true],
  ['Let users add a description to the help page', false],
  ['Let users listen to a radio station', false],
])('whether “%s” changes a model and its table: %s', async (request, isStored) => {
  const paths = ['model/radio.go', 'server/station.go', 'server/help.go', 'db/migrations/001_start.sql']
  const files = filesOf(await draftRequest(request, await snapshotOf(holding('x', paths))))
  const schema = files.find((unit) => unit.some((file) => file.startsWith('create db/migrations/002_')))
  expect(schema?.includes('modify model/radio.go') ?? false).toBe(isStored)
})

test('an addition is not told to compare with a commit that only tidied its files', async () => {
  const paths = ['cart/total.py', 'cart/tax.py']
  const snapshot = await historyOf(holding('start', paths), [
    ['Reformat the cart total', paths],
    ['Fix the cart total', paths],
  ])
  const { basis, units } = (await draftRequest('Add rounding in cart/total.py and cart/tax.py', snapshot)).design
  expect(basis.precedents).not.toEqual([])
  expect(units.map(({ goal }) => goal).join()).not.toContain('Commit')
})
