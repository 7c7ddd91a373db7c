"use strict";
{% include "overview/data.js" %}

{% include "overview/grid.js" %}

{% include "overview/learner.js" %}

{% include "overview/summary.js" %}
