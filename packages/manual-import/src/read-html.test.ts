import { expect, it } from 'vitest';
import { blocksOf, headingsOf, read } from '../fixtures/read.js';

it('drops scripts and navigation, and gives an anchor to the heading after it', async () => {
  const html =
    '<nav>Home</nav><script>go()</script><a name=old></a><h2>Care<a class=headerlink>¶</a></h2><p>Wipe the ﬁl&shy;ter.<footer>©</footer>';
  expect((await read('a.html', html)).sections).toEqual([
    {
      id: 'a.html#care',
      headings: ['Care'],
      anchors: ['care', 'old'],
      blocks: [{ kind: 'paragraph', text: 'Wipe the filter.' }],
    },
  ]);
});

it('repeats merged cells, and joins the rows of a header', async () => {
  const html =
    '<table><caption>Keys</caption><tr><th rowspan=2>Key<th colspan=2>Press<tr><th>Short<th>Long<tr><td rowspan=99999>A<td colspan=2>On<tr><td>Up<td>Off</table>';
  expect(await blocksOf('a.html', html)).toEqual([
    {
      kind: 'table',
      caption: 'Keys',
      header: ['Key', 'Press Short', 'Press Long'],
      rows: [
        ['A', 'On', 'On'],
        ['A', 'Up', 'Off'],
      ],
    },
  ]);
});

it('reads through tables that only lay out the page', async () => {
  const html =
    '<table><tr><td><h1>A</h1><td>One.<tr><td><h1>B</h1><td><table><tr><td>Note: Two.</table></table>';
  expect(await blocksOf('a.html', html)).toEqual([
    { kind: 'paragraph', text: 'One.' },
    { kind: 'paragraph', text: 'Note: Two.' },
  ]);
});

it('reads definitions, admonitions, icons and figures', async () => {
  const html = `<dl><dt>Eco<dd>Saves power.</dl><div class="alert alert-danger"><p>Live wires.</div>
    <p>Press <img alt=Home>.<p><img alt="IMG_1.png"><figure><img alt="Two ports"><figcaption>The back</figure>`;
  expect(await blocksOf('a.html', html)).toEqual([
    { kind: 'list', ordered: false, items: ['Eco: Saves power.'] },
    { kind: 'warning', text: 'Danger: Live wires.' },
    { kind: 'paragraph', text: 'Press Home .' },
    { kind: 'figure', text: 'The back\nTwo ports' },
  ]);
});

it('takes bold lines for headings where there are no others', async () => {
  const html = '<p><b>CARE</b><p><b>Cleaning</b><p>Wipe it.<p><b>Never soak it.</b>';
  expect(await headingsOf('a.html', html)).toEqual(['CARE', 'CARE > Cleaning']);
});

it('refuses deep nesting and tables that spread far past their size', async () => {
  await expect(read('a.html', '<div>'.repeat(100_000))).rejects.toThrow(
    'a.html: Its elements are nested over 500',
  );
  const spread = `<table><tr>${'<td rowspan=0 colspan=20>a'.repeat(9)}${'<tr>'.repeat(5000)}</table>`;
  await expect(read('a.html', spread)).rejects.toThrow('cells span over');
});

it('takes the rows beside an empty corner for the header', async () => {
  const html = '<table><tr><td><td colspan=2>Press<tr><td><td>Short<td>Long<tr><td>A<td>On<td>Off</table>';
  expect(await blocksOf('a.html', html)).toMatchObject([{ header: ['', 'Press Short', 'Press Long'] }]);
});
