import { createPinia } from 'pinia';
import { createApp } from 'vue';
import App from './app/App.vue';
import { reportError } from './app/notices';
import './ui/base.css';

const app = createApp(App).use(createPinia());
// Errors of event handlers and watchers, their promises included, so that no failure goes unseen.
app.config.errorHandler = reportError;
app.mount('#app');
