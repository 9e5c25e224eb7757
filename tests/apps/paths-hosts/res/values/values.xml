<resources>
  <attr name="menu" format="reference" />
</resources>
