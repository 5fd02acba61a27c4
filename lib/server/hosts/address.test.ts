import { expect, test } from 'vitest'
import { addressesOf, branchUrl, isSameRepository, issueNumberIn } from './address'
import { githubApi } from './clients/github'

test.each([
  ['https://github.com/team/shop.git', 'https://github.com/team/shop/tree/b'],
  ['git@gitlab.com:group/team/shop.git', 'https://gitlab.com/group/team/shop/-/tree/b'],
  ['ssh://git@gitea.example.test:2222/team/shop', 'https://gitea.example.test/team/shop/src/branch/b'],
  ['git@bitbucket.org:team/shop.git', 'https://bitbucket.org/team/shop/branch/b'],
  ['https://git.example.test/shop.git', null],
  ['/srv/shop', null],
])('the page of a branch of %s is %s', (location, url) => {
  expect(branchUrl(location, null, 'b')).toBe(url)
})

test.each([
  ['github', 'github.com/team/shop.git', ['https://github.com team/shop']],
  ['github', 'https://GitHub.com/team/shop/pull/3/files?w=1', ['https://github.com team/shop']],
  ['github', 'https://github.com/team/issues', ['https://github.com team/issues']],
  ['gitea', 'https://example.test/git/team/shop/', ['https://example.test/git team/shop']],
  [
    'gitlab',
    'https://example.test/a/b/shop/-/issues/3',
    ['https://example.test a/b/shop', 'https://example.test/a b/shop'],
  ],
  ['gitlab', 'https://gitlab.com/a/b/src', ['https://gitlab.com a/b/src', 'https://gitlab.com/a b/src']],
] as const)('on %s, %s means %j', (kind, typed, meanings) => {
  expect(addressesOf(kind, typed).map(({ site, project }) => `${site} ${project}`)).toEqual(meanings)
})

test.each([
  'https://github.com/team',
  'git@github.com:team/shop.git',
  'https://a:b@github.com/team/shop',
  'ftp://a/b/c',
  'a b',
])('%s is refused as a repository’s page', (typed) =>
  expect(() => addressesOf('github', typed)).toThrow(/repository’s page|out of the address/),
)

test('a host is the repository’s own if their paths agree', () => {
  const locations = ['git@ssh.github.com:Team/Shop.git', '/srv/anything', 'https://github.com/other-team/shop']
  expect(locations.map((each) => isSameRepository(each, { project: 'team/shop' }))).toEqual([true, true, false])
})

test.each([
  [' #12 ', 12],
  ['https://github.com/Team/Shop/issues/12#issuecomment-1', 12],
  ['https://github.com/team/shop/pull/12', null],
  ['https://github.com/team/shop-two/issues/12', null],
  ['https://github.com.example.test/team/shop/issues/12', null],
])('%s is the issue %s', (reference, number) => {
  expect(issueNumberIn({ kind: 'github', site: 'https://github.com', project: 'team/shop' }, reference)).toBe(number)
})

test('each kind of GitHub has its API where its documentation says', () => {
  expect(['https://github.com', 'https://shop.ghe.com', 'https://github.example.test'].map(githubApi)).toEqual([
    'https://api.github.com',
    'https://api.shop.ghe.com',
    'https://github.example.test/api/v3',
  ])
})
