import { render } from 'preact';
import { App } from './app.js';
import { adoptToken } from './token.js';

adoptToken();
// Pasting a restarted server's address into this tab changes only the fragment.
addEventListener('hashchange', () => location.reload());
render(<App />, document.body);
