import { createPinia } from 'pinia';
import { createApp } from 'vue';
import { SondeError } from '../core/contract';
import App from './shell/App.vue';
import { reportError } from './app/notices';
import './ui/base.css';

const app = createApp(App).use(createPinia());
// No failure goes unseen. Vue hears only of the handlers that it calls itself, which a library's buttons are not.
app.config.errorHandler = reportError;
addEventListener('unhandledrejection', (event) => {
  reportError(event.reason);
  if (event.reason instanceof SondeError) event.preventDefault();
});
addEventListener('error', ({ error }) => error && reportError(error));
app.mount('#app');
