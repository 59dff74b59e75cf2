export { admit, inspect, predict } from '../arrivals/forecasts';
export { guess, refit, train } from '../arrivals/training';
export { simulate } from '../arrivals/simulation';
